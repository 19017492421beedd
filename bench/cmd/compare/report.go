package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"runtime"
	"strings"
	"text/tabwriter"

	"github.com/outfitguru/outfitguru/internal/app"
)

// measurements holds a value for each metric and side.
type measurements map[string]map[string]float64

func (f measurements) set(measure, side string, value float64) {
	if f[measure] == nil {
		f[measure] = map[string]float64{}
	}
	f[measure][side] = roundToHundredths(value)
	log.Printf("  %-28s %-10s %10.2f", measure, side, value)
}

func roundToHundredths(value float64) float64 { return math.Round(value*100) / 100 }

// ratio is how many times better OutfitGuru is than a peer. A target of 0 marks one that is only reported.
type ratio struct {
	key           string
	value, target float64
}

func (f measurements) computeRatios() []ratio {
	divideByPeer := func(measure, peer string) float64 { return f[measure]["ours"] / f[measure][peer] }
	processors := func(peer string) float64 {
		product := 1.0
		for _, name := range app.ProcessorNames() {
			product *= divideByPeer(name+"EventsPerSecond", peer)
		}
		return math.Pow(product, 1/float64(len(app.Processors)))
	}
	ratios := []ratio{
		{"write", divideByPeer("writesPerSecond", "usual"), 3},
		{"relayVsWatermill", divideByPeer("relayEventsPerSecond", "watermill"), 20},
		{"relayVsDebezium", divideByPeer("relayEventsPerSecond", "debezium"), 3},
		{"latencyVsDebezium", 1 / divideByPeer("commitToTopicP99Ms", "debezium"), 2},
		{"memoryVsDebezium", 1 / divideByPeer("relayPeakMegabytes", "debezium"), 10},
		{"processors", processors("usual"), 10},
		{"endToEnd", divideByPeer("endToEndWritesPerSecond", "usual"), 5},
		{"writeP99", 1 / divideByPeer("writeP99Ms", "usual"), 1},
		{"oneClientP99", 1 / divideByPeer("oneClientP99Ms", "usual"), 1},
	}
	for _, name := range app.ProcessorNames() {
		ratios = append(ratios, ratio{name, divideByPeer(name+"EventsPerSecond", "usual"), 5})
	}
	return append(ratios,
		ratio{"latencyCeiling", f["commitToTopicP99Ms"]["debezium"] / f["commitToTopicP99Ms"]["direct"], 0},
		ratio{"writeVsPipelined", divideByPeer("writesPerSecond", "pipelined"), 0},
		ratio{"processorsVsPipelined", processors("pipelined"), 0},
		ratio{"endToEndVsPipelined", divideByPeer("endToEndWritesPerSecond", "pipelined"), 0})
}

func writeReport(f measurements, used sizes) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "\nRATIO\tMEASURED\tTARGET\t")
	values := map[string]float64{}
	var charted []ratio
	for _, r := range f.computeRatios() {
		if math.IsNaN(r.value) || math.IsInf(r.value, 0) {
			continue // it was not measured
		}
		target, status := "", ""
		values[r.key] = roundToHundredths(r.value)
		if r.target > 0 {
			target, charted = fmt.Sprint(r.target, "x"), append(charted, r)
		}
		if r.value < r.target {
			status = "missed"
		}
		fmt.Fprintf(table, "%s\t%.2fx\t%s\t%s\n", r.key, r.value, target, status)
	}
	results, err := json.MarshalIndent(map[string]any{"ratios": values, "figures": f, "sizes": used, "cores": runtime.NumCPU()}, "", "  ")
	return errors.Join(err, table.Flush(), os.MkdirAll("out", 0o755),
		os.WriteFile("out/results.json", results, 0o644), os.WriteFile("out/results.svg", renderChart(charted), 0o644))
}

// renderChart draws each ratio as a bar on a logarithmic scale, with a tick at its target.
func renderChart(ratios []ratio) []byte {
	const left, rowHeight, pixelsPerDecade = 150, 26, 220
	x := func(value float64) float64 { return left + pixelsPerDecade*math.Log10(max(value, 1)) }
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="720" height="%d" font-family="sans-serif" font-size="13">
<rect width="100%%" height="100%%" fill="#fff"/>
<text x="%d" y="20" fill="#555">Times better than the peer, on a logarithmic scale. A tick marks the target.</text>
`, 44+rowHeight*len(ratios), left)
	for i, r := range ratios {
		y, color := 34+rowHeight*i, "#2f7d6d"
		if r.value < r.target {
			color = "#c9822b"
		}
		fmt.Fprintf(&svg, `<text x="%d" y="%d" text-anchor="end">%s</text><rect x="%d" y="%d" width="%.0f" height="16" fill="%s"/>`,
			left-8, y+13, r.key, left, y, x(r.value)-left, color)
		fmt.Fprintf(&svg, `<rect x="%.0f" y="%d" width="2" height="22"/><text x="%.0f" y="%d">%.1f×</text>`+"\n",
			x(r.target)-1, y-3, x(max(r.value, r.target))+8, y+13, r.value)
	}
	return []byte(svg.String() + "</svg>\n")
}
