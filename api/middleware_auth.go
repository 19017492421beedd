package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/schemas"
)

// bearerScheme is the HTTP authentication scheme, and the name of its OpenAPI security scheme.
const bearerScheme = "bearer"

type principalKey struct{}

func getPrincipal(ctx context.Context) auth.Principal {
	principal, _ := ctx.Value(principalKey{}).(auth.Principal)
	return principal
}

// enforceAccess is the middleware that authenticates and authorizes a request, before its body is read.
func (s *server) enforceAccess(call huma.Context, next func(huma.Context)) {
	principal, err := s.authenticateRequest(call)
	if err == nil {
		err = authorizeRequest(call, principal)
	}
	if err != nil {
		s.writeProblem(call, err)
		return
	}
	next(huma.WithValue(call, principalKey{}, principal))
}

func (s *server) authenticateRequest(call huma.Context) (auth.Principal, error) {
	scheme, token, _ := strings.Cut(call.Header("Authorization"), " ")
	if !strings.EqualFold(scheme, bearerScheme) {
		return auth.Principal{}, newProblem(http.StatusUnauthorized, "the Authorization header must be Bearer followed by an API key or a token")
	}
	principal, err := s.Auth.Authenticate(call.Context(), strings.TrimSpace(token))
	switch {
	case errors.Is(err, auth.ErrInvalidCredential):
		err = newProblem(http.StatusUnauthorized, err.Error())
	case errors.Is(err, auth.ErrRateLimited):
		err = newProblem(http.StatusTooManyRequests, err.Error())
	case errors.Is(err, auth.ErrIssuerUnavailable):
		err = newProblem(http.StatusServiceUnavailable, err.Error())
	}
	return principal, err
}

// authorizeRequest checks the scope and the user. Every operation declares a scope, so none can be left open by mistake.
func authorizeRequest(call huma.Context, principal auth.Principal) error {
	operation := call.Operation()
	scope, userID, isUserRoute := operation.Security[0][bearerScheme][0], call.Param("userId"), strings.HasPrefix(operation.Path, userPath)
	switch {
	case !principal.HasScope(scope):
		return newProblem(http.StatusForbidden, fmt.Sprintf("this route requires the scope %s, and the credential has %v", scope, principal.Scopes))
	case isUserRoute && !schemas.IsValidUserID(userID):
		return apierror.Invalid("userId", "must be UTF-8 text of 1 to %d bytes, without NUL", schemas.MaxUserIDBytes)
	case isUserRoute && !principal.CanAccessUser(userID):
		return newProblem(http.StatusForbidden, fmt.Sprintf("the credential has no access to userId %q", userID))
	case !isUserRoute && !principal.CanAccessAllUsers() && !operation.Metadata[routeKey].(*route).hasNoUserData:
		return newProblem(http.StatusForbidden, "this route covers all users, and the credential is restricted to some")
	}
	return nil
}
