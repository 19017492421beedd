package producers

// CountQueued returns the number of requests that wait in the queues.
func (u *UnitOfWork) CountQueued() (requestCount int) {
	for _, queue := range u.queues {
		requestCount += len(queue)
	}
	return requestCount
}
