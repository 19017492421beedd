// Package store owns the Postgres schema "processing": its migrations, and every statement that names one of its tables.
// Each file is named after the table whose statements it holds. A consumer is a processor's name.
//
// A function whose name starts with Queue adds statements to a pipeline and makes no round trip. The next flush runs
// them, and fills in the result that the function returned. The other functions return when their statements have run.
package store

import "embed"

// ModuleName identifies Migrations. It is part of the name of their goose version table, so it must not change.
const ModuleName = "processing"

// Migrations holds the goose files that create the schema, in the directory "migrations".
//
//go:embed migrations
var Migrations embed.FS
