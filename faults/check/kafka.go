package check

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/linkedin/goavro/v2"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
)

// readKafka reads every topic from its start to its end.
func (e *observations) readKafka(ctx context.Context, decoder *decoder) error {
	client, err := kgo.NewClient(slices.Concat(e.Kafka, []kgo.Opt{kgo.ConsumeRegex(), kgo.ConsumeTopics("^" + Prefix)})...)
	if err != nil {
		return err
	}
	defer client.Close()
	ends, err := kadm.NewClient(client).ListEndOffsets(ctx)
	if err := cmp.Or(err, ends.Error()); err != nil {
		return fmt.Errorf("list end offsets: %w", err)
	}
	var unread int64
	ends.Each(func(end kadm.ListedOffset) { unread += end.Offset })

	for unread > 0 {
		fetches := client.PollFetches(ctx)
		if err := fetches.Err(); err != nil {
			return fmt.Errorf("read Kafka, with %d records remaining: %w", unread, err)
		}
		for r := range fetches.RecordsAll() {
			unread--
			e.classifyRecord(ctx, decoder, r)
		}
	}
	return nil
}

func (e *observations) classifyRecord(ctx context.Context, decoder *decoder, r *kgo.Record) {
	at, headers := position{r.Topic, r.Partition, r.Offset}, map[string]string{}
	for _, header := range r.Headers {
		headers[header.Key] = string(header.Value)
	}
	if processor, isDeadLetterRecord := strings.CutPrefix(r.Topic, Prefix+"dlq."); isDeadLetterRecord {
		// A header that does not parse gives a position where there is no poison, which is reported.
		partition, _ := strconv.ParseInt(headers["dlq.partition"], 10, 32)
		offset, _ := strconv.ParseInt(headers["dlq.offset"], 10, 64)
		e.deadLetterRecords[deadLetter{processor, position{headers["dlq.topic"], int32(partition), offset}}] = true
	} else if number, injected := headers[Poison]; injected {
		e.injected[at] = number
	} else if ev, err := decoder.decode(ctx, r.Topic, r.Value); err != nil {
		e.undecodable[at] = err
	} else {
		e.addDelivery(record{ev, at, string(r.Key)})
	}
}

// decoder reads Confluent's wire format, with the registry's schemas.
type decoder struct {
	registry string
	codecs   map[uint32]*goavro.Codec
}

func newDecoder(registry string) *decoder { return &decoder{registry, map[uint32]*goavro.Codec{}} }

func (d *decoder) decode(ctx context.Context, topic string, value []byte) (*event, error) {
	if len(value) < 5 || value[0] != 0 {
		return nil, errors.New("the value has no wire format header")
	}
	codec, err := d.getCodec(ctx, binary.BigEndian.Uint32(value[1:]))
	if err != nil {
		return nil, err
	}
	native, _, err := codec.NativeFromBinary(value[5:])
	if err != nil {
		return nil, err
	}
	fields := native.(map[string]any)
	item, _ := fields["item"].(map[string]any)
	return &event{
		id: fields["eventId"].(string), eventType: fields["eventType"].(string), user: fields["userId"].(string),
		correlationID: fields["correlationId"].(string), aggregateID: fields["aggregateId"].(string),
		generation: fields["generation"].(int64), version: fields["aggregateVersion"].(int64),
		occurredAt: fields["occurredAt"].(time.Time).UnixMicro(),
		topic:      topic, snapshot: fields["snapshot"].(bool), poisoned: item["name"] == Poison, digest: sha256.Sum256(value),
	}, nil
}

func (d *decoder) getCodec(ctx context.Context, id uint32) (*goavro.Codec, error) {
	if codec := d.codecs[id]; codec != nil {
		return codec, nil
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, fmt.Sprintf("%s/schemas/ids/%d/schema", d.registry, id), nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, err
	}
	codec, err := goavro.NewCodec(string(text))
	if err != nil {
		return nil, fmt.Errorf("schema %d (%s): %w", id, response.Status, err)
	}
	d.codecs[id] = codec
	return codec, nil
}
