package api

import (
	"strconv"
)

// versioned is a response body that represents one aggregate.
type versioned interface{ CurrentVersion() int64 }

// noVersion is the version of a body that is not [versioned]. It matches no aggregate's.
const noVersion = -1

func getVersion(body any) int64 {
	if aggregate, ok := body.(versioned); ok {
		return aggregate.CurrentVersion()
	}
	return noVersion
}

// formatETag returns "" for noVersion.
func formatETag(version int64) string {
	if version == noVersion {
		return ""
	}
	return `"` + strconv.FormatInt(version, 10) + `"`
}
