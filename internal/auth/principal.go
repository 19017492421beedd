// Package auth authenticates API keys and OIDC tokens, and describes what their principals may access.
package auth

import (
	"errors"
	"slices"
	"strings"
)

// Scope is a kind of access. None implies another.
type Scope = string

// The scopes.
const (
	Read  Scope = "read"
	Write Scope = "write"
	Ops   Scope = "ops"
)

// Scopes lists every scope.
var Scopes = []Scope{Read, Write, Ops}

// ErrInvalidCredential means that a credential is missing, invalid or revoked.
var ErrInvalidCredential = errors.New("the credential is missing, unknown or revoked")

// Principal is an authenticated caller.
type Principal struct {
	// ID identifies the caller in rate limits and action records. Name is for display.
	ID, Name string
	Scopes   []Scope
	// UserPrefix restricts the caller to the users whose ids start with it.
	UserPrefix string
	// OnlyUser, if set, restricts the caller to one user.
	OnlyUser string
}

// HasScope reports whether the caller has a scope.
func (p Principal) HasScope(scope Scope) bool { return slices.Contains(p.Scopes, scope) }

// CanAccessUser reports whether the caller may access the data of userID.
func (p Principal) CanAccessUser(userID string) bool {
	return strings.HasPrefix(userID, p.UserPrefix) && (p.OnlyUser == "" || p.OnlyUser == userID)
}

// CanAccessAllUsers reports whether the caller may access data that covers all users.
func (p Principal) CanAccessAllUsers() bool { return p.UserPrefix == "" && p.OnlyUser == "" }

// String names the caller in an action record.
func (p Principal) String() string { return strings.TrimSpace(p.Name + " (key " + p.ID + ")") }
