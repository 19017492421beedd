package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/go-chi/chi/v5"

	"github.com/outfitguru/outfitguru/api"
)

// Mount returns the OpenAPI document of its routes. An empty Config is enough to describe them.
func ExampleMount() {
	document := api.Mount(chi.NewRouter(), api.Config{})

	operation := document.Paths["/v1/users/{userId}/wears"].Post
	fmt.Println(operation.OperationID, operation.Security[0]["bearer"])
	// Output: log-wear [write]
}

// The body of every error response is a Problem.
func ExampleProblem() {
	router := chi.NewRouter()
	api.Mount(router, api.Config{})
	response := httptest.NewRecorder()
	router.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/v1/users/ada/profile", nil))

	var problem api.Problem
	if err := json.NewDecoder(response.Body).Decode(&problem); err != nil {
		panic(err)
	}
	fmt.Println(problem.Status, problem.Code)
	// Output: 401 unauthorized
}
