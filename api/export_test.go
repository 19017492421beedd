package api

// Exported for the tests in package api_test.
const (
	WriteQuotaBytes = writeQuotaBytes
	ReadQuotaBytes  = readQuotaBytes
	WaitQuotaBytes  = waitQuotaBytes
)

func (p Precondition) ExpectedVersions() []int64 { return p.parseExpectedVersions() }
