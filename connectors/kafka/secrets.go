package kafka

import (
	"errors"
	"os"
	"regexp"
	"strings"
)

// secretPattern matches a recognizable secret, after a group that is safe to show: a URL's credentials, a password
// or key in a connection string, the secret part of an API key, and a JSON web token.
var secretPattern = regexp.MustCompile(`(://).+(@)|(?i:(password=|apikey=))[^\s&]+|(\bog_[a-z2-7]{10}_)\w+|\beyJ[\w-]+\.[\w.-]+`)

// RedactCredentials masks the secrets in a message that may quote an operator's input.
func RedactCredentials(message string) string {
	return secretPattern.ReplaceAllStringFunc(message, func(match string) string {
		if match == "://USER:PASSWORD@" { // the placeholder in error messages
			return match
		}
		return secretPattern.ReplaceAllString(match, "$1$3$4***$2")
	})
}

// ReadSecretFile returns the secret in a file, without trailing line breaks.
func ReadSecretFile(path string) (string, error) {
	data, err := os.ReadFile(path)
	return strings.TrimRight(string(data), "\r\n"), stripPath(err)
}

// stripPath removes the path from an error, since a path that cannot be opened is often the secret itself.
func stripPath(err error) error {
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		return failure.Err
	}
	return err
}
