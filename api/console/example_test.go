package console_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/go-chi/chi/v5"

	"github.com/outfitguru/outfitguru/api"
	"github.com/outfitguru/outfitguru/api/console"
)

// The console shares a router with the API, and calls the API through it. /docs needs no key.
func ExampleMount() {
	router, apiConfig := chi.NewRouter(), api.Config{}
	api.Mount(router, apiConfig)
	console.Mount(router, console.Config{API: router, Auth: apiConfig.Auth})

	response := httptest.NewRecorder()
	router.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/docs", nil))
	fmt.Println(response.Code, response.Header().Get("Content-Type"))
	// Output: 200 text/html; charset=utf-8
}
