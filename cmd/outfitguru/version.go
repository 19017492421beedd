package main

import "runtime"

// version is set by the Makefile.
var version = "development"

type versionCommand struct{}

func (versionCommand) Run(g *Globals) error {
	return g.printResult(map[string]string{"version": version, "go": runtime.Version()}, func(t table) {
		t.printLine("outfitguru %s, built with %s", version, runtime.Version())
	})
}
