// Command describe writes openapi.yaml from the routes.
package main

import (
	"log"
	"os"

	"github.com/go-chi/chi/v5"

	"github.com/outfitguru/outfitguru/api"
)

func main() {
	document, err := api.Mount(chi.NewRouter(), api.Config{}).YAML()
	if err == nil {
		err = os.WriteFile("openapi.yaml", document, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
