package postgres

import "time"

// StallTimeout replaces stallTimeout in this package's tests, which would otherwise spend their time waiting.
const StallTimeout = time.Second

func init() { stallTimeout = StallTimeout }
