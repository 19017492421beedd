package processors

import (
	"cmp"
	"context"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// staleMember is a consumer's previous member id. The coordinator still counts a member that closed while it was
// unreachable, and the whole group would wait for that member's session timeout.
type staleMember struct{ memberID string }

func (s *staleMember) saveMemberID(client *kgo.Client) {
	memberID, _ := client.GroupMetadata()
	s.memberID = cmp.Or(memberID, s.memberID)
}

// leaveGroup sends a LeaveGroup request for memberID. After a retriable failure it keeps the id for the next call.
func (s *staleMember) leaveGroup(ctx context.Context, client *kgo.Client, group string) {
	if s.memberID == "" {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	request := kmsg.NewPtrLeaveGroupRequest()
	request.Group, request.MemberID, request.Members = group, s.memberID, []kmsg.LeaveGroupRequestMember{{MemberID: s.memberID}}
	response, err := request.RequestWith(ctx, client)
	if err == nil && !kerr.IsRetriable(kerr.ErrorForCode(response.ErrorCode)) {
		s.memberID = ""
	}
}
