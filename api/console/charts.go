package console

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// The templates render charts as SVG with a viewBox 100 units wide. This file computes their coordinates.

type barChart struct {
	Title string
	Bars  []bar
}

type bar struct {
	Label, Value string
	X, Width     float64
}

// newBarChart gives the full width to minScale, or to the largest value if that is larger.
func newBarChart[Row any](title string, rows []Row, minScale float64, measure func(Row) (label string, value float64)) barChart {
	for _, row := range rows {
		_, value := measure(row)
		minScale = max(minScale, value)
	}
	chart := barChart{Title: title}
	for _, row := range rows {
		label, value := measure(row)
		chart.Bars = append(chart.Bars, bar{Label: label, Value: formatMeasure(value), Width: 100 * value / max(minScale, 1)})
	}
	return chart
}

// newScoreBar returns a bar that extends from the centre, for a score from -1 to 1.
func newScoreBar(score float64) bar {
	return bar{Value: fmt.Sprintf("%+.2f", score), X: 50 + 50*min(score, 0), Width: 50 * math.Abs(score)}
}

// formatMeasure formats a value below 100 with one decimal, and a larger one as an integer.
func formatMeasure(value float64) string {
	if value >= 100 {
		return formatCount(int64(math.Round(value)))
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", value), ".0")
}

type point struct {
	at    time.Time
	value float64
}

type lineChart struct {
	Title, Latest, Peak string
	// Line and Area are the points of a polyline and of the polygon under it, in a viewBox 40 units high.
	Line, Area string
}

func newLineChart(title string, points []point) lineChart {
	chart := lineChart{Title: title, Latest: "–"}
	if len(points) == 0 {
		return chart
	}
	first, last, peak := points[0], points[len(points)-1], 0.0
	for _, p := range points {
		peak = max(peak, p.value)
	}
	chart.Latest, chart.Peak = formatMeasure(last.value), formatMeasure(peak)
	if len(points) == 1 {
		return chart
	}
	var line strings.Builder
	for _, p := range points {
		fmt.Fprintf(&line, "%.1f,%.1f ", 100*p.at.Sub(first.at).Seconds()/last.at.Sub(first.at).Seconds(), 39-36*p.value/max(peak, 1))
	}
	chart.Line, chart.Area = line.String(), "0,40 "+line.String()+"100,40"
	return chart
}
