components:
  schemas:
    ActionRecord:
      additionalProperties: false
      properties:
        actor:
          type: string
        done:
          format: int64
          type: integer
        error:
          type: string
        finishedAt:
          format: date-time
          type:
            - string
            - "null"
        id:
          format: uuid
          type: string
        name:
          type: string
        request: {}
        result: {}
        startedAt:
          format: date-time
          type: string
        state:
          enum:
            - running
            - done
            - failed
            - interrupted
          type: string
        total:
          description: 0 if it is not known
          format: int64
          type: integer
      required:
        - id
        - actor
        - name
        - request
        - state
        - done
        - total
        - result
        - startedAt
        - finishedAt
      type: object
    BackfillRequest:
      additionalProperties: false
      properties:
        topic:
          description: Every event topic by default
          type: string
        userId:
          description: All users by default
          type: string
      type: object
    BackfillResult:
      additionalProperties: false
      properties:
        events:
          format: int64
          type: integer
      required:
        - events
      type: object
    Color:
      additionalProperties: false
      properties:
        hue:
          description: Degrees on the colour wheel; 0 for a neutral
          format: int64
          type: integer
        name:
          type: string
        neutral:
          description: Clashes with no other colour
          type: boolean
      required:
        - name
        - neutral
        - hue
      type: object
    Concern:
      additionalProperties: false
      properties:
        advice:
          description: The remediation, with commands in backquotes
          type: string
        alert:
          description: Its heading in the runbook. Empty for a notice
          type: string
        check:
          description: The setting or check of that service, such as cleanup.policy
          type: string
        processor:
          description: The affected processor, if any
          type: string
        service:
          description: Set if the doctor command reports it too
          enum:
            - postgres
            - kafka
            - registry
          type: string
        summary:
          type: string
      required:
        - alert
        - summary
        - advice
      type: object
    Conditions:
      additionalProperties: false
      properties:
        precipitationMm:
          description: In the hour
          format: double
          maximum: 500
          minimum: 0
          type: number
        temperatureC:
          format: double
          maximum: 60
          minimum: -90
          type: number
        windMs:
          format: double
          maximum: 120
          minimum: 0
          type: number
      required:
        - temperatureC
      type: object
    CurrencyCost:
      additionalProperties: false
      properties:
        amount:
          description: spent divided by itemWears, or null without a wear
          examples:
            - "3.25"
          type:
            - string
            - "null"
        currency:
          description: XXX where none was given
          examples:
            - EUR
          type: string
        itemWears:
          description: An outfit counts once for each such item in it
          format: int64
          type: integer
        spent:
          examples:
            - "1240.50"
          type: string
      required:
        - currency
        - spent
        - itemWears
        - amount
      type: object
    CurrencyValue:
      additionalProperties: false
      properties:
        amount:
          examples:
            - "1240.50"
          type: string
        currency:
          description: XXX where none was given
          examples:
            - EUR
          type: string
        itemCount:
          format: int64
          type: integer
      required:
        - currency
        - amount
        - itemCount
      type: object
    DiscardResult:
      additionalProperties: false
      properties:
        discarded:
          format: int64
          type: integer
      required:
        - discarded
      type: object
    Export:
      additionalProperties: false
      properties:
        deadLetters: {}
        events:
          description: The user's events that the outbox retains, oldest first
          items: {}
          type: array
        exportedAt:
          format: date-time
          type: string
        replies:
          description: The stored reply to each recent write, which a retry receives
        tables:
          additionalProperties: {}
          description: The user's rows in each table
          type: object
        userId:
          type: string
      required:
        - userId
        - exportedAt
        - tables
        - events
        - replies
        - deadLetters
      type: object
    Fault:
      additionalProperties: false
      properties:
        field:
          examples:
            - price.amount
          type: string
        message:
          type: string
      required:
        - field
        - message
      type: object
    FeedbackDraft:
      additionalProperties: false
      properties:
        comment:
          examples:
            - The coat worked, but I hated these shoes
          maxLength: 4000
          type: string
        id:
          description: The caller's own id for it
          format: uuid
          type: string
        items:
          description: These override what the comment says of the same items
          items:
            $ref: "#/components/schemas/ItemSentiment"
          maxItems: 30
          type: array
        rating:
          format: int64
          maximum: 5
          minimum: 1
          type: integer
        wearId:
          format: uuid
          type: string
      required:
        - wearId
        - rating
      type: object
    Formality:
      additionalProperties: false
      properties:
        max:
          format: int64
          maximum: 5
          minimum: 0
          type: integer
        min:
          format: int64
          maximum: 5
          minimum: 0
          type: integer
      required:
        - min
        - max
      type: object
    GapCounts:
      additionalProperties: false
      properties:
        dismissed:
          format: int64
          type: integer
        open:
          format: int64
          type: integer
        opened:
          description: Distinct gaps that have ever opened
          format: int64
          type: integer
        resolved:
          format: int64
          type: integer
      required:
        - opened
        - open
        - resolved
        - dismissed
      type: object
    GapTransition:
      additionalProperties: false
      properties:
        at:
          format: date-time
          type: string
        causationId:
          description: The event that caused the transition; absent if a rebuild caused it
          format: uuid
          type: string
        change:
          enum:
            - opened
            - updated
            - resolved
            - dismissed
          type: string
        explanation:
          type: string
        priority:
          type: string
        reason:
          type: string
        status:
          enum:
            - open
            - resolved
            - dismissed
          type: string
        version:
          format: int64
          type: integer
      required:
        - version
        - change
        - status
        - reason
        - priority
        - explanation
        - at
      type: object
    GivenFeedback:
      additionalProperties: false
      properties:
        comment:
          type: string
        id:
          format: uuid
          type: string
        items:
          items:
            $ref: "#/components/schemas/WornItem"
          type: array
        occasion:
          type: string
        rating:
          format: int64
          type: integer
        reading:
          items:
            $ref: "#/components/schemas/Verdict"
          type: array
        version:
          description: Rises with each change, and is also the ETag
          format: int64
          type: integer
        warmth:
          format: int64
          type: integer
        wearId:
          format: uuid
          type: string
        withdrawn:
          type: boolean
        wornAt:
          format: date-time
          type: string
      required:
        - id
        - wearId
        - rating
        - comment
        - reading
        - warmth
        - wornAt
        - occasion
        - items
        - version
      type: object
    GroupOffset:
      additionalProperties: false
      properties:
        end:
          format: int64
          type: integer
        lag:
          format: int64
          type: integer
        offset:
          description: Null if the group has committed none. For a processor whose offset has expired, its stored position
          format: int64
          type:
            - integer
            - "null"
        partition:
          format: int32
          type: integer
        start:
          format: int64
          type: integer
        topic:
          type: string
      required:
        - topic
        - partition
        - offset
        - start
        - end
        - lag
      type: object
    GroupOffsets:
      additionalProperties: false
      properties:
        group:
          type: string
        items:
          items:
            $ref: "#/components/schemas/GroupOffset"
          type: array
        members:
          format: int64
          type: integer
      required:
        - group
        - members
        - items
      type: object
    GrowthPeriod:
      additionalProperties: false
      properties:
        added:
          description: Items acquired then or, without acquiredOn, added then
          format: int64
          type: integer
        itemCount:
          description: Items owned at its end
          format: int64
          type: integer
        period:
          description: YYYY-MM-DD, or YYYY-MM for a month
          examples:
            - "2026-03-14"
          type: string
        retired:
          format: int64
          type: integer
        wears:
          format: int64
          type: integer
      required:
        - period
        - added
        - retired
        - wears
        - itemCount
      type: object
    HistoryEntry:
      additionalProperties: false
      properties:
        comment:
          description: Empty without a comment
          type: string
        items:
          description: As they were when the wear was logged
          items:
            $ref: "#/components/schemas/WornItem"
          type: array
        occasion:
          type: string
        rating:
          description: From 1 to 5, or null without feedback
          format: int64
          type:
            - integer
            - "null"
        wearId:
          format: uuid
          type: string
        weather:
          $ref: "#/components/schemas/Weather"
          description: Absent if none was logged
        wornAt:
          format: date-time
          type: string
      required:
        - wearId
        - wornAt
        - occasion
        - items
        - rating
        - comment
      type: object
    Hole:
      additionalProperties: false
      properties:
        events:
          format: int64
          type: integer
        firstEventId:
          format: uuid
          type: string
        kind:
          enum:
            - unpublished
            - overtaken
            - altered
            - undecodable
            - unprocessed
            - expired_unread
          type: string
        partition:
          format: int32
          type: integer
        processor:
          type: string
        repair:
          description: The command that repairs it
          type: string
        summary:
          type: string
        topic:
          type: string
      required:
        - kind
        - topic
        - partition
        - events
        - summary
        - repair
      type: object
    ImportReport:
      additionalProperties: false
      properties:
        dryRun:
          type: boolean
        existing:
          description: The number of rows that an earlier import already added
          format: int64
          type: integer
        imported:
          format: int64
          type: integer
        items:
          description: In a dry run, the items that would be added
          items:
            $ref: "#/components/schemas/WardrobeItem"
          type: array
        notes:
          items:
            type: string
          type: array
        rejected:
          items:
            $ref: "#/components/schemas/Rejection"
          type: array
      required:
        - imported
        - existing
        - rejected
        - notes
        - dryRun
      type: object
    ItemDraft:
      additionalProperties: false
      properties:
        acquiredOn:
          format: date
          type: string
        availability:
          enum:
            - available
            - lent
            - repair
            - stored
          type: string
        clo:
          description: "Warmth: a t-shirt is 0.08, a coat 0.6"
          format: double
          maximum: 5
          minimum: 0
          type: number
        colors:
          items:
            type: string
          maxItems: 10
          type: array
        formality:
          $ref: "#/components/schemas/Formality"
        id:
          description: The caller's own id for it
          format: uuid
          type: string
        imageUrl:
          description: An http or https URL, which is never fetched
          maxLength: 2000
          type: string
        laundry:
          enum:
            - clean
            - dirty
          type: string
        metadata:
          additionalProperties: {}
          description: The caller's own object, up to 8 KiB
          type: object
        name:
          examples:
            - Navy coat
          maxLength: 200
          type: string
        price:
          $ref: "#/components/schemas/Money"
        rain:
          enum:
            - damaged
            - none
            - resistant
            - waterproof
          type: string
        slot:
          enum:
            - top
            - bottom
            - one_piece
            - mid_layer
            - outerwear
            - footwear
            - accessory
            - base_layer
          type: string
        type:
          description: A type from /v1/vocabulary, or any word if a slot is given
          examples:
            - coat
          maxLength: 60
          type: string
        wearsBeforeWash:
          description: 0 if wearing never makes it dirty
          format: int64
          maximum: 100
          minimum: 0
          type: integer
      required:
        - name
        - type
      type: object
    ItemSentiment:
      additionalProperties: false
      properties:
        itemId:
          format: uuid
          type: string
        sentiment:
          format: double
          maximum: 1
          minimum: -1
          type: number
      required:
        - itemId
        - sentiment
      type: object
    ItemUsage:
      additionalProperties: false
      properties:
        costPerWear:
          $ref: "#/components/schemas/Money"
          description: Absent without a price or a wear
        itemId:
          format: uuid
          type: string
        name:
          type: string
        price:
          $ref: "#/components/schemas/Money"
        retired:
          type: boolean
        type:
          type: string
        wears:
          format: int64
          type: integer
      required:
        - itemId
        - name
        - type
        - retired
        - wears
      type: object
    Laundry:
      additionalProperties: false
      properties:
        itemIds:
          items:
            format: uuid
            type: string
          maxItems: 1000
          minItems: 1
          type: array
        washedAt:
          description: "Default: now. Wears after this time still count towards the next wash"
          format: date-time
          type: string
      required:
        - itemIds
      type: object
    Letter:
      additionalProperties: false
      properties:
        attempts:
          format: int64
          type: integer
        error:
          type: string
        eventId:
          format: uuid
          type: string
        failedAt:
          format: date-time
          type: string
        id:
          format: uuid
          type: string
        offset:
          format: int64
          type: integer
        partition:
          format: int32
          type: integer
        topic:
          type: string
        type:
          type: string
        userId:
          type: string
      required:
        - id
        - topic
        - partition
        - offset
        - error
        - type
        - userId
        - attempts
        - failedAt
      type: object
    LetterChoice:
      additionalProperties: false
      properties:
        all:
          description: Required if there is no id and no filter
          type: boolean
        error:
          description: Text that the error contains
          type: string
        exactError:
          description: The whole error message, which selects exactly one group
          type: string
        ids:
          description: Ids of dead letters, or of their events
          items:
            format: uuid
            type: string
          type: array
        topic:
          type: string
        type:
          description: A type of event
          type: string
        userId:
          type: string
      type: object
    LetterDetail:
      additionalProperties: false
      properties:
        attempts:
          format: int64
          type: integer
        error:
          type: string
        eventId:
          format: uuid
          type: string
        failedAt:
          format: date-time
          type: string
        id:
          format: uuid
          type: string
        offset:
          format: int64
          type: integer
        partition:
          format: int32
          type: integer
        record:
          $ref: "#/components/schemas/TopicRecord"
        topic:
          type: string
        type:
          type: string
        userId:
          type: string
        value:
          contentEncoding: base64
          description: The record's raw value
          type: string
      required:
        - record
        - value
        - id
        - topic
        - partition
        - offset
        - error
        - type
        - userId
        - attempts
        - failedAt
      type: object
    LetterGroup:
      additionalProperties: false
      properties:
        count:
          format: int64
          type: integer
        error:
          type: string
        example:
          description: The id of one dead letter in the group
          format: uuid
          type: string
        latest:
          format: date-time
          type: string
        users:
          format: int64
          type: integer
      required:
        - error
        - count
        - users
        - example
        - latest
      type: object
    Location:
      additionalProperties: false
      properties:
        latitude:
          format: double
          maximum: 90
          minimum: -90
          type: number
        longitude:
          format: double
          maximum: 180
          minimum: -180
          type: number
      required:
        - latitude
        - longitude
      type: object
    LoggedWear:
      additionalProperties: false
      properties:
        id:
          format: uuid
          type: string
        itemIds:
          items:
            format: uuid
            type: string
          type: array
        items:
          items:
            $ref: "#/components/schemas/WornItem"
          type: array
        occasion:
          type: string
        retracted:
          type: boolean
        version:
          description: Rises with each change, and is also the ETag
          format: int64
          type: integer
        weather:
          $ref: "#/components/schemas/Weather"
        wornAt:
          format: date-time
          type: string
      required:
        - itemIds
        - id
        - wornAt
        - occasion
        - items
        - version
      type: object
    Money:
      additionalProperties: false
      properties:
        amount:
          examples:
            - "120.00"
          type: string
        currency:
          examples:
            - EUR
          type: string
      required:
        - amount
        - currency
      type: object
    Occasion:
      additionalProperties: false
      properties:
        formality:
          $ref: "#/components/schemas/Formality"
        importance:
          description: "From 0 to 1: the weight of being suitably dressed"
          format: double
          type: number
        name:
          type: string
      required:
        - name
        - formality
        - importance
      type: object
    OccasionRatings:
      additionalProperties: false
      properties:
        average:
          description: From 1 to 5
          format: double
          type: number
        count:
          format: int64
          type: integer
        occasion:
          type: string
      required:
        - occasion
        - count
        - average
      type: object
    Offset:
      additionalProperties: false
      properties:
        offset:
          format: int64
          type: integer
        partition:
          format: int32
          type: integer
        topic:
          type: string
      required:
        - topic
        - partition
        - offset
      type: object
    OffsetMove:
      additionalProperties: false
      properties:
        from:
          description: Null if the group had committed none
          format: int64
          type:
            - integer
            - "null"
        partition:
          format: int32
          type: integer
        to:
          format: int64
          type: integer
        topic:
          type: string
      required:
        - topic
        - partition
        - from
        - to
      type: object
    OutboxStatus:
      additionalProperties: false
      properties:
        lastId:
          description: The highest outbox id, which counts the rows written
          format: int64
          type: integer
        oldestSeconds:
          format: double
          type: number
        pending:
          format: int64
          type: integer
        refused:
          description: The first 20 rows that the broker refuses
          items:
            $ref: "#/components/schemas/RefusedRow"
          type: array
      required:
        - pending
        - oldestSeconds
        - lastId
        - refused
      type: object
    OverallAnalytics:
      additionalProperties: false
      properties:
        costPerWear:
          description: By currency
          items:
            $ref: "#/components/schemas/CurrencyCost"
          type: array
        gaps:
          $ref: "#/components/schemas/GapCounts"
        growth:
          description: The latest 90 days on which anything happened, oldest first
          items:
            $ref: "#/components/schemas/GrowthPeriod"
          type: array
        itemCount:
          description: Items that are not retired
          format: int64
          type: integer
        monthlyGrowth:
          description: The latest 60 months in which anything happened, oldest first
          items:
            $ref: "#/components/schemas/GrowthPeriod"
          type: array
        mostWornTypes:
          description: Up to 10
          items:
            $ref: "#/components/schemas/TypeUsage"
          type: array
        neverWornCount:
          description: Items that are not retired and have no wear
          format: int64
          type: integer
        ratingsByOccasion:
          items:
            $ref: "#/components/schemas/OccasionRatings"
          type: array
        retiredCount:
          format: int64
          type: integer
        truncated:
          description: The names of the lists that omit entries, because of their length limit or because a period is in the future
          items:
            type: string
          type: array
        userCount:
          description: Users who have added an item
          format: int64
          type: integer
        value:
          description: By currency
          items:
            $ref: "#/components/schemas/CurrencyValue"
          type: array
        wearCount:
          description: Wears that are not retracted
          format: int64
          type: integer
      required:
        - userCount
        - mostWornTypes
        - itemCount
        - retiredCount
        - neverWornCount
        - wearCount
        - growth
        - monthlyGrowth
        - value
        - costPerWear
        - ratingsByOccasion
        - gaps
        - truncated
      type: object
    PageActionRecord:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/ActionRecord"
          type: array
        nextCursor:
          description: Null on the last page. A page of large items may have fewer than limit items without being the last
          type:
            - string
            - "null"
      required:
        - items
        - nextCursor
      type: object
    PageGapTransition:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/GapTransition"
          type: array
        nextCursor:
          description: Null on the last page. A page of large items may have fewer than limit items without being the last
          type:
            - string
            - "null"
      required:
        - items
        - nextCursor
      type: object
    PageHistoryEntry:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/HistoryEntry"
          type: array
        nextCursor:
          description: Null on the last page. A page of large items may have fewer than limit items without being the last
          type:
            - string
            - "null"
      required:
        - items
        - nextCursor
      type: object
    PageItemUsage:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/ItemUsage"
          type: array
        nextCursor:
          description: Null on the last page. A page of large items may have fewer than limit items without being the last
          type:
            - string
            - "null"
      required:
        - items
        - nextCursor
      type: object
    PageLetter:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Letter"
          type: array
        nextCursor:
          description: Null on the last page. A page of large items may have fewer than limit items without being the last
          type:
            - string
            - "null"
      required:
        - items
        - nextCursor
      type: object
    PageLetterGroup:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/LetterGroup"
          type: array
        nextCursor:
          description: Null on the last page. A page of large items may have fewer than limit items without being the last
          type:
            - string
            - "null"
      required:
        - items
        - nextCursor
      type: object
    PagePreferenceEvidence:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/PreferenceEvidence"
          type: array
        nextCursor:
          description: Null on the last page. A page of large items may have fewer than limit items without being the last
          type:
            - string
            - "null"
      required:
        - items
        - nextCursor
      type: object
    PageTopicRecord:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/TopicRecord"
          type: array
        nextCursor:
          description: Null on the last page. A page of large items may have fewer than limit items without being the last
          type:
            - string
            - "null"
      required:
        - items
        - nextCursor
      type: object
    PageUserPlan:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/UserPlan"
          type: array
        nextCursor:
          description: Null on the last page. A page of large items may have fewer than limit items without being the last
          type:
            - string
            - "null"
      required:
        - items
        - nextCursor
      type: object
    PageUserPreference:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/UserPreference"
          type: array
        nextCursor:
          description: Null on the last page. A page of large items may have fewer than limit items without being the last
          type:
            - string
            - "null"
      required:
        - items
        - nextCursor
      type: object
    PageWardrobeGap:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/WardrobeGap"
          type: array
        nextCursor:
          description: Null on the last page. A page of large items may have fewer than limit items without being the last
          type:
            - string
            - "null"
      required:
        - items
        - nextCursor
      type: object
    PageWardrobeItem:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/WardrobeItem"
          type: array
        nextCursor:
          description: Null on the last page. A page of large items may have fewer than limit items without being the last
          type:
            - string
            - "null"
      required:
        - items
        - nextCursor
      type: object
    PauseResult:
      additionalProperties: false
      properties:
        paused:
          type: boolean
        processor:
          type: string
      required:
        - processor
        - paused
      type: object
    PlanDraft:
      additionalProperties: false
      properties:
        id:
          description: The caller's own id for it
          format: uuid
          type: string
        occasion:
          description: One from /v1/vocabulary
          examples:
            - wedding
          type: string
        startsAt:
          description: Kept to the second
          format: date-time
          type: string
      required:
        - occasion
        - startsAt
      type: object
    PreferenceEvidence:
      additionalProperties: false
      properties:
        feedbackId:
          format: uuid
          type: string
        itemId:
          description: Absent for warmth
          format: uuid
          type: string
        source:
          enum:
            - structured
            - comment
            - rating
          type: string
        value:
          format: double
          maximum: 1
          minimum: -1
          type: number
        wearId:
          format: uuid
          type: string
        weight:
          description: "Before decay: it halves for every 180 days by which it precedes the newest entry"
          format: double
          type: number
        words:
          description: The part of the comment that refers to the item
          type: string
        wornAt:
          format: date-time
          type: string
      required:
        - feedbackId
        - wearId
        - wornAt
        - value
        - weight
        - source
      type: object
    Problem:
      additionalProperties: false
      properties:
        code:
          description: A stable, machine-readable identifier
          examples:
            - invalid
          type: string
        detail:
          type: string
        errors:
          items:
            $ref: "#/components/schemas/Fault"
          type: array
        status:
          format: int64
          type: integer
        title:
          type: string
        type:
          examples:
            - about:blank
          type: string
      required:
        - type
        - title
        - status
        - code
        - detail
      type: object
    ProcessorStatus:
      additionalProperties: false
      properties:
        consumed:
          description: The sum of its stored offsets
          format: int64
          type: integer
        deadLetters:
          format: int64
          type: integer
        diverged:
          description: How Kafka and the database disagree
          type: string
        lag:
          description: Null without Kafka
          format: int64
          type:
            - integer
            - "null"
        lostRanges:
          description: The latest 20 offset ranges that retention deleted unread
          items:
            $ref: "#/components/schemas/Span"
          type: array
        members:
          description: Null without Kafka
          format: int64
          type:
            - integer
            - "null"
        name:
          type: string
        paused:
          type: boolean
        state:
          enum:
            - running
            - paused
            - held
            - diverged
            - stopped
            - unknown
          type: string
        trouble:
          description: Its last error
          type: string
      required:
        - name
        - state
        - lag
        - members
        - deadLetters
        - consumed
        - paused
        - lostRanges
      type: object
    ProfileDraft:
      additionalProperties: false
      properties:
        dislikes:
          description: Item ids, colours and types
          items:
            type: string
          maxItems: 500
          type: array
        likes:
          description: Item ids, colours and types
          items:
            type: string
          maxItems: 500
          type: array
        location:
          $ref: "#/components/schemas/Location"
          description: Where to look up the weather
        timeZone:
          description: An IANA name; UTC if left out
          examples:
            - Europe/Lisbon
          maxLength: 64
          type: string
        usualOccasions:
          description: The most usual first
          items:
            type: string
          maxItems: 50
          type: array
        version:
          description: "Ignored: If-Match guards an update"
          format: int64
          type: integer
      type: object
    RebuildRequest:
      additionalProperties: false
      properties:
        dryRun:
          description: Only find the users whose state is wrong
          type: boolean
        userId:
          description: All users by default
          type: string
      type: object
    RebuildResult:
      additionalProperties: false
      properties:
        changed:
          description: Users whose state differed. It may include users with unprocessed events
          format: int64
          type: integer
        changedUsers:
          description: The ids of up to 1,000 of them
          items:
            type: string
          type: array
        failedUsers:
          description: Users for whom the handler failed
          items:
            type: string
          type: array
        overallChanged:
          description: The overall figures differed from the sum of the users' figures
          type: boolean
        users:
          format: int64
          type: integer
      required:
        - users
        - changed
        - changedUsers
      type: object
    Receipt:
      additionalProperties: false
      properties:
        at:
          format: date-time
          type: string
        error:
          description: The error of its dead letter
          type: string
        name:
          type: string
        outcome:
          description: none if the processor has not reached the event, or its result has been pruned
          enum:
            - applied
            - skipped
            - dead
            - discarded
            - none
          type: string
      required:
        - name
        - outcome
      type: object
    Receipts:
      additionalProperties: false
      properties:
        applied:
          format: int64
          type: integer
        dead:
          format: int64
          type: integer
        discarded:
          format: int64
          type: integer
        inFlight:
          description: Not yet reached by its group
          format: int64
          type: integer
        lost:
          format: int64
          type: integer
        madeGood:
          description: Not processed, and covered by a later rebuild or recovery
          format: int64
          type: integer
        name:
          type: string
        skipped:
          format: int64
          type: integer
      required:
        - name
        - applied
        - skipped
        - dead
        - discarded
        - inFlight
        - madeGood
        - lost
      type: object
    RecommendationContext:
      additionalProperties: false
      properties:
        occasion:
          type: string
        occasionSource:
          enum:
            - request
            - plan
            - usual
            - default
          type: string
        weather:
          $ref: "#/components/schemas/Conditions"
          description: Absent when unknown. Pass it on with the wear
        weatherCredit:
          description: Must be shown wherever the forecast is
          type: string
        weatherSource:
          enum:
            - request
            - forecast
            - none
          type: string
      required:
        - occasion
        - occasionSource
        - weatherSource
      type: object
    RecommendationRequest:
      additionalProperties: false
      properties:
        at:
          description: "When the outfit will be worn. Default: now"
          format: date-time
          type: string
        exclude:
          description: Items that no outfit may have
          items:
            format: uuid
            type: string
          maxItems: 2000
          type: array
        include:
          description: Items that every outfit must have
          items:
            format: uuid
            type: string
          maxItems: 12
          type: array
        limit:
          description: "The most outfits to return. Default: 3"
          format: int64
          maximum: 10
          minimum: 1
          type: integer
        occasion:
          description: "Default: the plan for that time, then the first usual occasion, then everyday"
          maxLength: 64
          type: string
        weather:
          $ref: "#/components/schemas/Conditions"
          description: "Default: the forecast for the profile's location"
      type: object
    RecommendationResponse:
      additionalProperties: false
      properties:
        context:
          $ref: "#/components/schemas/RecommendationContext"
        missing:
          description: Slots that nothing usable can fill; the outfits are then partial
          items:
            type: string
          type: array
        notes:
          description: Sentences to display about inputs that were unavailable
          items:
            type: string
          type: array
        outfits:
          description: Best first
          items:
            $ref: "#/components/schemas/RecommendedOutfit"
          type: array
      required:
        - outfits
        - missing
        - context
        - notes
      type: object
    RecommendedItem:
      additionalProperties: false
      properties:
        id:
          format: uuid
          type: string
        name:
          type: string
        slot:
          description: "The slot that it fills in this outfit: top, for a sweater worn on its own"
          type: string
      required:
        - id
        - name
        - slot
      type: object
    RecommendedOutfit:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/RecommendedItem"
          type: array
        reasons:
          description: Its advantages, as sentences to display
          items:
            type: string
          type: array
        score:
          description: Higher is better; compare only within one response
          format: double
          maximum: 1
          minimum: 0
          type: number
        tradeoffs:
          description: Its disadvantages, as sentences to display
          items:
            type: string
          type: array
      required:
        - items
        - score
        - reasons
        - tradeoffs
      type: object
    RecoverRequest:
      additionalProperties: false
      properties:
        discardLaterWrites:
          description: Drop the writes that Kafka holds and the database lacks. They are restored by default
          type: boolean
        disownAll:
          description: Postgres was restored, and Kafka no longer holds what followed the backup
          type: boolean
        dryRun:
          description: Only report what was lost
          type: boolean
      type: object
    RecoverResult:
      additionalProperties: false
      properties:
        backfilled:
          description: Not counted in a dry run
          format: int64
          type: integer
        damagedTopics:
          description: Topics that were lost, replaced or truncated
          items:
            type: string
          type: array
        disowned:
          description: Users who move to a new generation. They keep their data, and their gap logs start again
          format: int64
          type: integer
        erased:
          description: Users who were erased after the backup, and so are erased again
          format: int64
          type: integer
        erasedUsers:
          description: The ids of up to 1,000 of them
          items:
            type: string
          type: array
        laterEvents:
          description: Records that Kafka holds and the database lacks
          format: int64
          type: integer
        merged:
          description: Aggregates that were also changed after the restore. Not counted in a dry run
          format: int64
          type: integer
        rejected:
          description: Events that failed validation. Not counted in a dry run
          format: int64
          type: integer
        republished:
          description: Not counted in a dry run
          format: int64
          type: integer
        restored:
          description: Events that were restored to the database. Not counted in a dry run
          format: int64
          type: integer
        retried:
          description: Requests that ran again after the restore, and now count once. Not counted in a dry run
          format: int64
          type: integer
        revokedKeys:
          description: API keys that were revoked after the backup, and so are revoked again, unless a running process has done that already
          items:
            type: string
          type: array
        warnings:
          items:
            type: string
          type: array
      required:
        - damagedTopics
        - laterEvents
        - restored
        - merged
        - retried
        - rejected
        - disowned
        - erased
        - erasedUsers
        - revokedKeys
        - republished
        - backfilled
        - warnings
      type: object
    RefusedRow:
      additionalProperties: false
      properties:
        eventId:
          format: uuid
          type: string
        id:
          format: int64
          type: integer
        refusal:
          type: string
        topic:
          type: string
      required:
        - id
        - eventId
        - topic
        - refusal
      type: object
    Rejection:
      additionalProperties: false
      properties:
        reason:
          type: string
        row:
          format: int64
          type: integer
      required:
        - row
        - reason
      type: object
    RelayStatus:
      additionalProperties: false
      properties:
        leader:
          description: Empty if no relay holds the lease
          type: string
        trouble:
          type: string
      required:
        - leader
      type: object
    ReplayRequest:
      additionalProperties: false
      properties:
        dryRun:
          type: boolean
        from:
          description: "A position: start, end, a time, a duration ago (2h) or [TOPIC:]PARTITION:OFFSET,..."
          type: string
        reapply:
          description: Also apply the events that were applied before
          type: boolean
        to:
          description: A position, which is not included. The end by default
          type: string
        userId:
          type: string
      required:
        - from
      type: object
    ReplayResult:
      additionalProperties: false
      properties:
        applied:
          format: int64
          type: integer
        cut:
          description: The requested offsets that retention had deleted. A rebuild does not need them
          items:
            $ref: "#/components/schemas/Span"
          type: array
        dead:
          format: int64
          type: integer
        skipped:
          format: int64
          type: integer
      required:
        - cut
        - applied
        - skipped
        - dead
      type: object
    RepublishRequest:
      additionalProperties: false
      properties:
        from:
          description: "A position: start, a time, a duration ago (2h) or TOPIC:PARTITION:OFFSET,..."
          type: string
        topic:
          description: Every event topic by default
          type: string
        userId:
          description: All users by default
          type: string
      required:
        - from
      type: object
    RepublishResult:
      additionalProperties: false
      properties:
        events:
          format: int64
          type: integer
        prunedThrough:
          description: Set if rows in the requested range have been pruned. A backfill does not need them
          format: date-time
          type: string
      required:
        - events
      type: object
    ResetRequest:
      additionalProperties: false
      properties:
        dryRun:
          type: boolean
        to:
          description: "A position: start, end, a time, a duration ago (2h) or [TOPIC:]PARTITION:OFFSET,..."
          type: string
        topics:
          description: By default, the topics that the group reads
          items:
            type: string
          type: array
      required:
        - to
      type: object
    ResetResult:
      additionalProperties: false
      properties:
        cut:
          description: The offsets after the position that retention had deleted
          items:
            $ref: "#/components/schemas/Span"
          type: array
        group:
          type: string
        items:
          items:
            $ref: "#/components/schemas/OffsetMove"
          type: array
      required:
        - group
        - items
        - cut
      type: object
    ResumeRequest:
      additionalProperties: false
      properties:
        deadLetterFailures:
          description: For ten minutes, store every failed event as a dead letter, even if consecutive failures would otherwise stop the processor
          type: boolean
      type: object
    SlotStatus:
      additionalProperties: false
      properties:
        active:
          type: boolean
        lost:
          description: Postgres has removed WAL that it needed
          type: boolean
        name:
          type: string
        retainedBytes:
          format: int64
          type: integer
      required:
        - name
        - active
        - retainedBytes
        - lost
      type: object
    Span:
      additionalProperties: false
      properties:
        from:
          format: int64
          type: integer
        partition:
          format: int32
          type: integer
        to:
          description: The first offset after it
          format: int64
          type: integer
        topic:
          type: string
      required:
        - topic
        - partition
        - from
        - to
      type: object
    SystemStatus:
      additionalProperties: false
      properties:
        at:
          format: date-time
          type: string
        healthy:
          type: boolean
        kafkaError:
          description: Why the values from Kafka are missing
          type: string
        notices:
          description: Limits of the installation, and checks that could not be made. They do not affect healthy
          items:
            $ref: "#/components/schemas/Concern"
          type: array
        outbox:
          $ref: "#/components/schemas/OutboxStatus"
        problems:
          items:
            $ref: "#/components/schemas/Concern"
          type: array
        processors:
          items:
            $ref: "#/components/schemas/ProcessorStatus"
          type: array
        relay:
          $ref: "#/components/schemas/RelayStatus"
        slots:
          description: Postgres's replication slots
          items:
            $ref: "#/components/schemas/SlotStatus"
          type: array
        topics:
          description: Empty without Kafka
          items:
            $ref: "#/components/schemas/TopicStatus"
          type: array
      required:
        - at
        - healthy
        - problems
        - notices
        - outbox
        - relay
        - processors
        - topics
        - slots
      type: object
    Tally:
      additionalProperties: false
      properties:
        applied:
          format: int64
          type: integer
        dead:
          format: int64
          type: integer
        skipped:
          format: int64
          type: integer
      required:
        - applied
        - skipped
        - dead
      type: object
    TopicRecord:
      additionalProperties: false
      properties:
        error:
          description: Why the value could not be decoded
          type: string
        event:
          description: Null if the value could not be decoded, or is withheld
        headers:
          additionalProperties:
            type: string
          description: The last value of each header
          type: object
        key:
          type: string
        offset:
          format: int64
          type: integer
        partition:
          format: int32
          type: integer
        time:
          format: date-time
          type: string
        topic:
          type: string
        type:
          type: string
        withheld:
          description: The user was erased or rolled back after this record, so its value and most headers are not shown
          type: boolean
      required:
        - topic
        - partition
        - offset
        - key
        - type
        - event
        - time
        - headers
      type: object
    TopicStatus:
      additionalProperties: false
      properties:
        name:
          type: string
        partitions:
          format: int64
          type: integer
        produced:
          description: The sum of its partitions' end offsets
          format: int64
          type: integer
        retained:
          format: int64
          type: integer
      required:
        - name
        - partitions
        - retained
        - produced
      type: object
    Trace:
      additionalProperties: false
      properties:
        events:
          items:
            $ref: "#/components/schemas/TracedEvent"
          type: array
        kafkaError:
          description: Why Kafka could not be searched
          type: string
        truncated:
          description: The trace reached a size or search limit, and may omit events
          type: boolean
      required:
        - events
        - truncated
      type: object
    TracedEvent:
      additionalProperties: false
      properties:
        causationId:
          format: uuid
          type: string
        caused:
          items:
            $ref: "#/components/schemas/TracedEvent"
          type: array
        committedAt:
          format: date-time
          type: string
        correlationId:
          type: string
        eventId:
          format: uuid
          type: string
        outboxRow:
          description: Absent once the row is pruned
          format: int64
          type: integer
        processors:
          items:
            $ref: "#/components/schemas/Receipt"
          type: array
        publishedAt:
          $ref: "#/components/schemas/Offset"
          description: The offset of its record in Kafka
        refusal:
          type: string
        resent:
          description: The number of copies that republish has made
          format: int64
          type: integer
        state:
          description: not_found if the event is not pending and was not found in Kafka
          enum:
            - pending
            - refused
            - published
            - not_found
          type: string
        topic:
          type: string
        type:
          type: string
        userId:
          type: string
        withheld:
          description: The user was erased or rolled back after this event, so userId and correlationId are empty
          type: boolean
      required:
        - eventId
        - type
        - topic
        - userId
        - correlationId
        - causationId
        - state
        - resent
        - publishedAt
        - processors
        - caused
      type: object
    Type:
      additionalProperties: false
      properties:
        clo:
          format: double
          type: number
        formality:
          $ref: "#/components/schemas/Formality"
        name:
          type: string
        rain:
          type: string
        slot:
          type: string
        synonyms:
          description: Other words for it
          items:
            type: string
          type: array
        wearsBeforeWash:
          description: 0 means that wearing never makes it dirty
          format: int64
          type: integer
      required:
        - name
        - slot
        - formality
        - clo
        - rain
        - wearsBeforeWash
        - synonyms
      type: object
    TypeUsage:
      additionalProperties: false
      properties:
        type:
          description: A built-in type, or other
          type: string
        wears:
          format: int64
          type: integer
      required:
        - type
        - wears
      type: object
    UserAnalytics:
      additionalProperties: false
      properties:
        costPerWear:
          description: By currency
          items:
            $ref: "#/components/schemas/CurrencyCost"
          type: array
        gaps:
          $ref: "#/components/schemas/GapCounts"
        growth:
          description: The latest 90 days on which anything happened, oldest first
          items:
            $ref: "#/components/schemas/GrowthPeriod"
          type: array
        itemCount:
          description: Items that are not retired
          format: int64
          type: integer
        leastWorn:
          description: Up to 10 items that are not retired, and were worn at least once
          items:
            $ref: "#/components/schemas/ItemUsage"
          type: array
        monthlyGrowth:
          description: The latest 60 months in which anything happened, oldest first
          items:
            $ref: "#/components/schemas/GrowthPeriod"
          type: array
        mostWorn:
          description: Up to 10 items that are not retired
          items:
            $ref: "#/components/schemas/ItemUsage"
          type: array
        neverWorn:
          description: Up to 10 of the items in neverWornCount
          items:
            $ref: "#/components/schemas/ItemUsage"
          type: array
        neverWornCount:
          description: Items that are not retired and have no wear
          format: int64
          type: integer
        ratingsByOccasion:
          items:
            $ref: "#/components/schemas/OccasionRatings"
          type: array
        retiredCount:
          format: int64
          type: integer
        timeZone:
          description: The time zone in which days are counted
          type: string
        truncated:
          description: The names of the lists that omit entries, because of their length limit or because a period is in the future
          items:
            type: string
          type: array
        value:
          description: By currency
          items:
            $ref: "#/components/schemas/CurrencyValue"
          type: array
        wearCount:
          description: Wears that are not retracted
          format: int64
          type: integer
      required:
        - timeZone
        - mostWorn
        - leastWorn
        - neverWorn
        - itemCount
        - retiredCount
        - neverWornCount
        - wearCount
        - growth
        - monthlyGrowth
        - value
        - costPerWear
        - ratingsByOccasion
        - gaps
        - truncated
      type: object
    UserPlan:
      additionalProperties: false
      properties:
        cancelled:
          type: boolean
        id:
          format: uuid
          type: string
        occasion:
          type: string
        startsAt:
          format: date-time
          type: string
        version:
          description: Rises with each change, and is also the ETag
          format: int64
          type: integer
      required:
        - id
        - occasion
        - startsAt
        - version
      type: object
    UserPreference:
      additionalProperties: false
      properties:
        confidence:
          format: double
          maximum: 1
          minimum: 0
          type: number
        evidenceCount:
          description: The number of evidence entries
          format: int64
          type: integer
        itemId:
          description: The subject, if it is an item
          format: uuid
          type: string
        kind:
          enum:
            - item
            - color
            - type
            - warmth
          type: string
        offsetClo:
          description: "For warmth: how much more insulation than most people they want"
          format: double
          type: number
        score:
          description: For warmth, positive means that they want more
          format: double
          maximum: 1
          minimum: -1
          type: number
        stated:
          description: The profile's stated preference, which overrides the evidence
          enum:
            - like
            - dislike
          type: string
        strongDislike:
          description: True if the dislike is strong enough to open a gap
          type: boolean
        subject:
          description: The item's id, the colour, the type, or the word warmth
          type: string
      required:
        - kind
        - subject
        - score
        - confidence
        - evidenceCount
        - strongDislike
      type: object
    UserProfile:
      additionalProperties: false
      properties:
        dislikes:
          items:
            type: string
          type: array
        likes:
          items:
            type: string
          type: array
        location:
          $ref: "#/components/schemas/Location"
        timeZone:
          type: string
        usualOccasions:
          items:
            type: string
          type: array
        version:
          description: Rises with each change, and is also the ETag
          format: int64
          type: integer
      required:
        - timeZone
        - usualOccasions
        - likes
        - dislikes
        - version
      type: object
    Verdict:
      additionalProperties: false
      properties:
        itemId:
          format: uuid
          type: string
        sentiment:
          format: double
          type: number
        source:
          type: string
        text:
          type: string
      required:
        - itemId
        - sentiment
        - text
        - source
      type: object
    Verification:
      additionalProperties: false
      properties:
        events:
          description: The number of events that the outbox retains
          format: int64
          type: integer
        expired:
          description: Deleted from Kafka by retention
          format: int64
          type: integer
        holeCount:
          format: int64
          type: integer
        holes:
          description: The first 100 ranges of missing events
          items:
            $ref: "#/components/schemas/Hole"
          type: array
        inFlight:
          description: Waiting to be published
          format: int64
          type: integer
        inKafka:
          description: Found on their topic, byte for byte
          format: int64
          type: integer
        lost:
          format: int64
          type: integer
        madeGood:
          description: Missing from Kafka, and replaced by a recovery
          format: int64
          type: integer
        processors:
          items:
            $ref: "#/components/schemas/Receipts"
          type: array
      required:
        - events
        - inKafka
        - inFlight
        - expired
        - madeGood
        - lost
        - processors
        - holes
        - holeCount
      type: object
    Vocabulary:
      additionalProperties: false
      properties:
        colors:
          description: Items may also have other colours
          items:
            $ref: "#/components/schemas/Color"
          type: array
        formality:
          description: The name of each level, indexed from 0
          items:
            type: string
          type: array
        occasions:
          items:
            $ref: "#/components/schemas/Occasion"
          type: array
        slots:
          items:
            type: string
          type: array
        types:
          items:
            $ref: "#/components/schemas/Type"
          type: array
      required:
        - types
        - slots
        - colors
        - occasions
        - formality
      type: object
    Wanted:
      additionalProperties: false
      properties:
        clo:
          format: double
          type: number
        formality:
          $ref: "#/components/schemas/Formality"
        rain:
          type: string
        slot:
          type: string
        type:
          type: string
      required:
        - type
        - slot
        - formality
        - clo
        - rain
      type: object
    WardrobeGap:
      additionalProperties: false
      properties:
        category:
          examples:
            - formal_footwear
          type: string
        changedAt:
          format: date-time
          type: string
        explanation:
          description: A sentence to display to the user
          type: string
        id:
          description: Derived from the user and the category, so it never changes
          format: uuid
          type: string
        itemIds:
          description: Up to 50 disliked items that would otherwise meet the need
          items:
            format: uuid
            type: string
          type: array
        itemIdsTruncated:
          description: True if itemIds omits items. A resolved gap keeps no count, so there it is true whenever itemIds has 50
          type: boolean
        priority:
          enum:
            - high
            - medium
            - low
          type: string
        reason:
          enum:
            - missing
            - only_disliked
            - no_rain_protection
            - not_warm_enough
          type: string
        status:
          enum:
            - open
            - resolved
            - dismissed
          type: string
        version:
          format: int64
          type: integer
        wanted:
          $ref: "#/components/schemas/Wanted"
          description: An item that would resolve the gap. Add a name to use it as the body of a new item
      required:
        - id
        - category
        - reason
        - explanation
        - status
        - priority
        - itemIds
        - itemIdsTruncated
        - wanted
        - version
        - changedAt
      type: object
    WardrobeItem:
      additionalProperties: false
      properties:
        acquiredOn:
          type: string
        addedAt:
          format: date-time
          type: string
        availability:
          type: string
        clo:
          format: double
          type: number
        colors:
          items:
            type: string
          type: array
        formality:
          $ref: "#/components/schemas/Formality"
        id:
          format: uuid
          type: string
        imageUrl:
          type: string
        laundry:
          type: string
        metadata:
          additionalProperties: {}
          type: object
        name:
          type: string
        price:
          $ref: "#/components/schemas/Money"
        rain:
          type: string
        retiredAt:
          format: date-time
          type: string
        slot:
          type: string
        type:
          type: string
        usable:
          description: Clean, available and not retired
          type: boolean
        version:
          description: Rises with each change, and is also the ETag
          format: int64
          type: integer
        wearsBeforeWash:
          format: int64
          type: integer
      required:
        - usable
        - id
        - name
        - type
        - slot
        - colors
        - formality
        - clo
        - rain
        - wearsBeforeWash
        - laundry
        - availability
        - addedAt
        - version
      type: object
    Washed:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/WardrobeItem"
          type: array
      required:
        - items
      type: object
    WearDraft:
      additionalProperties: false
      properties:
        id:
          description: The caller's own id for it
          format: uuid
          type: string
        itemIds:
          items:
            format: uuid
            type: string
          maxItems: 30
          minItems: 1
          type: array
        occasion:
          description: One from /v1/vocabulary
          examples:
            - office
          type: string
        weather:
          $ref: "#/components/schemas/Conditions"
          description: The weather during the wear, such as the weather of its recommendation
        wornAt:
          description: Now, if left out
          format: date-time
          type: string
      required:
        - itemIds
        - occasion
      type: object
    Weather:
      additionalProperties: false
      properties:
        precipitationMm:
          format: double
          type: number
        temperatureC:
          format: double
          type: number
        windMs:
          format: double
          type: number
      required:
        - temperatureC
        - precipitationMm
        - windMs
      type: object
    WornItem:
      additionalProperties: false
      properties:
        colors:
          items:
            type: string
          type: array
        id:
          format: uuid
          type: string
        name:
          type: string
        slot:
          type: string
        type:
          type: string
      required:
        - id
        - name
        - type
        - slot
        - colors
      type: object
  securitySchemes:
    bearer:
      scheme: bearer
      type: http
info:
  description: |-
    Writes commit to Postgres and are published as Kafka events. Reads return the state that processors derive from those events.

    A 4xx status means that the request was rejected and changed nothing. A 5xx status means that the outcome is unknown:
    retry with the same Idempotency-Key.

    An empty query parameter is treated as omitted. So is null in an optional field, except in a PATCH.
  title: OutfitGuru
  version: "1"
openapi: 3.1.0
paths:
  /v1/analytics:
    get:
      description: Requires the `read` scope.
      operationId: get-overall-analytics
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OverallAnalytics"
          description: OK
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - read
      summary: Get statistics across all users
      tags:
        - History and analytics
  /v1/ops/actions:
    get:
      description: Requires the `ops` scope.
      operationId: list-actions
      parameters:
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The nextCursor of the previous page
          explode: false
          in: query
          name: cursor
          schema:
            description: The nextCursor of the previous page
            maxLength: 1000
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageActionRecord"
          description: OK
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - ops
      summary: List operators' actions, newest first
      tags:
        - Operations
  /v1/ops/actions/{id}:
    get:
      description: Requires the `ops` scope.
      operationId: get-action
      parameters:
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ActionRecord"
          description: OK
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - ops
      summary: Get an action's progress, and its result once it is done
      tags:
        - Operations
  /v1/ops/backfill:
    post:
      description: Requires the `ops` scope. The finished action's result has the schema `BackfillResult`.
      operationId: backfill
      parameters:
        - description: A retry with the same key returns the first action's record, and starts no new action
          in: header
          name: Idempotency-Key
          required: true
          schema:
            maxLength: 255
            minLength: 1
            pattern: ^[ -~]*$
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/BackfillRequest"
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ActionRecord"
          description: Accepted
          headers:
            Idempotent-Replayed:
              schema:
                description: true if an earlier request with this Idempotency-Key started the action
                type: string
            Location:
              schema:
                description: The URL of the action, to poll for its progress
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - ops
      summary: Publish current state and tombstones
      tags:
        - Operations
      x-result:
        $ref: "#/components/schemas/BackfillResult"
  /v1/ops/groups/{group}/offsets:
    get:
      description: Requires the `ops` scope.
      operationId: get-offsets
      parameters:
        - description: Any consumer group, or a processor's name
          in: path
          name: group
          required: true
          schema:
            description: Any consumer group, or a processor's name
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/GroupOffsets"
          description: OK
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - ops
      summary: Get a consumer group's offsets and lag
      tags:
        - Operations
  /v1/ops/groups/{group}/offsets/reset:
    post:
      description: Requires the `ops` scope. The finished action's result has the schema `ResetResult`.
      operationId: reset-offsets
      parameters:
        - description: A retry with the same key returns the first action's record, and starts no new action
          in: header
          name: Idempotency-Key
          required: true
          schema:
            maxLength: 255
            minLength: 1
            pattern: ^[ -~]*$
            type: string
        - description: Any consumer group, or a processor's name
          in: path
          name: group
          required: true
          schema:
            description: Any consumer group, or a processor's name
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ResetRequest"
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ActionRecord"
          description: Accepted
          headers:
            Idempotent-Replayed:
              schema:
                description: true if an earlier request with this Idempotency-Key started the action
                type: string
            Location:
              schema:
                description: The URL of the action, to poll for its progress
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - ops
      summary: Reset a consumer group's offsets to a position
      tags:
        - Operations
      x-result:
        $ref: "#/components/schemas/ResetResult"
  /v1/ops/processors/{processor}/dead-letters:
    get:
      description: Requires the `ops` scope.
      operationId: list-dead-letters
      parameters:
        - in: path
          name: processor
          required: true
          schema:
            type: string
        - description: A substring of the error
          explode: false
          in: query
          name: error
          schema:
            description: A substring of the error
            type: string
        - description: The whole error, which selects exactly one group
          explode: false
          in: query
          name: exactError
          schema:
            description: The whole error, which selects exactly one group
            type: string
        - explode: false
          in: query
          name: topic
          schema:
            type: string
        - explode: false
          in: query
          name: user
          schema:
            type: string
        - description: An event type
          explode: false
          in: query
          name: type
          schema:
            description: An event type
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The nextCursor of the previous page
          explode: false
          in: query
          name: cursor
          schema:
            description: The nextCursor of the previous page
            maxLength: 1000
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageLetter"
          description: OK
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - ops
      summary: List a processor's dead letters
      tags:
        - Operations
  /v1/ops/processors/{processor}/dead-letters/discard:
    post:
      description: Requires the `ops` scope. The finished action's result has the schema `DiscardResult`.
      operationId: discard-dead-letters
      parameters:
        - description: A retry with the same key returns the first action's record, and starts no new action
          in: header
          name: Idempotency-Key
          required: true
          schema:
            maxLength: 255
            minLength: 1
            pattern: ^[ -~]*$
            type: string
        - in: path
          name: processor
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LetterChoice"
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ActionRecord"
          description: Accepted
          headers:
            Idempotent-Replayed:
              schema:
                description: true if an earlier request with this Idempotency-Key started the action
                type: string
            Location:
              schema:
                description: The URL of the action, to poll for its progress
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - ops
      summary: Discard dead letters permanently
      tags:
        - Operations
      x-result:
        $ref: "#/components/schemas/DiscardResult"
  /v1/ops/processors/{processor}/dead-letters/errors:
    get:
      description: Requires the `ops` scope.
      operationId: group-dead-letters
      parameters:
        - in: path
          name: processor
          required: true
          schema:
            type: string
        - description: A substring of the error
          explode: false
          in: query
          name: error
          schema:
            description: A substring of the error
            type: string
        - description: The whole error, which selects exactly one group
          explode: false
          in: query
          name: exactError
          schema:
            description: The whole error, which selects exactly one group
            type: string
        - explode: false
          in: query
          name: topic
          schema:
            type: string
        - explode: false
          in: query
          name: user
          schema:
            type: string
        - description: An event type
          explode: false
          in: query
          name: type
          schema:
            description: An event type
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageLetterGroup"
          description: OK
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - ops
      summary: Count dead letters by error, for the 100 most frequent errors
      tags:
        - Operations
  /v1/ops/processors/{processor}/dead-letters/redrive:
    post:
      description: Requires the `ops` scope. The finished action's result has the schema `Tally`.
      operationId: redrive-dead-letters
      parameters:
        - description: A retry with the same key returns the first action's record, and starts no new action
          in: header
          name: Idempotency-Key
          required: true
          schema:
            maxLength: 255
            minLength: 1
            pattern: ^[ -~]*$
            type: string
        - in: path
          name: processor
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LetterChoice"
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ActionRecord"
          description: Accepted
          headers:
            Idempotent-Replayed:
              schema:
                description: true if an earlier request with this Idempotency-Key started the action
                type: string
            Location:
              schema:
                description: The URL of the action, to poll for its progress
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - ops
      summary: Retry dead letters, in that processor only
      tags:
        - Operations
      x-result:
        $ref: "#/components/schemas/Tally"
  /v1/ops/processors/{processor}/dead-letters/{id}:
    get:
      description: Requires the `ops` scope.
      operationId: get-dead-letter
      parameters:
        - in: path
          name: processor
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/LetterDetail"
          description: OK
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - ops
      summary: Get a dead letter, decoded
      tags:
        - Operations
  /v1/ops/processors/{processor}/pause:
    post:
      description: Requires the `ops` scope. The finished action's result has the schema `PauseResult`.
      operationId: pause-processor
      parameters:
        - description: A retry with the same key returns the first action's record, and starts no new action
          in: header
          name: Idempotency-Key
          required: true
          schema:
            maxLength: 255
            minLength: 1
            pattern: ^[ -~]*$
            type: string
        - in: path
          name: processor
          required: true
          schema:
            type: string
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ActionRecord"
          description: Accepted
          headers:
            Idempotent-Replayed:
              schema:
                description: true if an earlier request with this Idempotency-Key started the action
                type: string
            Location:
              schema:
                description: The URL of the action, to poll for its progress
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - ops
      summary: Pause every instance of a processor
      tags:
        - Operations
      x-result:
        $ref: "#/components/schemas/PauseResult"
  /v1/ops/processors/{processor}/rebuild:
    post:
      description: Requires the `ops` scope. The finished action's result has the schema `RebuildResult`.
      operationId: rebuild
      parameters:
        - description: A retry with the same key returns the first action's record, and starts no new action
          in: header
          name: Idempotency-Key
          required: true
          schema:
            maxLength: 255
            minLength: 1
            pattern: ^[ -~]*$
            type: string
        - in: path
          name: processor
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RebuildRequest"
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ActionRecord"
          description: Accepted
          headers:
            Idempotent-Replayed:
              schema:
                description: true if an earlier request with this Idempotency-Key started the action
                type: string
            Location:
              schema:
                description: The URL of the action, to poll for its progress
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - ops
      summary: Recompute a processor's state from its publishers' snapshots
      tags:
        - Operations
      x-result:
        $ref: "#/components/schemas/RebuildResult"
  /v1/ops/processors/{processor}/replay:
    post:
      description: Requires the `ops` scope. The finished action's result has the schema `ReplayResult`.
      operationId: replay
      parameters:
        - description: A retry with the same key returns the first action's record, and starts no new action
          in: header
          name: Idempotency-Key
          required: true
          schema:
            maxLength: 255
            minLength: 1
            pattern: ^[ -~]*$
            type: string
        - in: path
          name: processor
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ReplayRequest"
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ActionRecord"
          description: Accepted
          headers:
            Idempotent-Replayed:
              schema:
                description: true if an earlier request with this Idempotency-Key started the action
                type: string
            Location:
              schema:
                description: The URL of the action, to poll for its progress
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - ops
      summary: Replay a range of records through a running processor
      tags:
        - Operations
      x-result:
        $ref: "#/components/schemas/ReplayResult"
  /v1/ops/processors/{processor}/resume:
    post:
      description: Requires the `ops` scope. The finished action's result has the schema `PauseResult`.
      operationId: resume-processor
      parameters:
        - description: A retry with the same key returns the first action's record, and starts no new action
          in: header
          name: Idempotency-Key
          required: true
          schema:
            maxLength: 255
            minLength: 1
            pattern: ^[ -~]*$
            type: string
        - in: path
          name: processor
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ResumeRequest"
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ActionRecord"
          description: Accepted
          headers:
            Idempotent-Replayed:
              schema:
                description: true if an earlier request with this Idempotency-Key started the action
                type: string
            Location:
              schema:
                description: The URL of the action, to poll for its progress
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - ops
      summary: Resume a processor
      tags:
        - Operations
      x-result:
        $ref: "#/components/schemas/PauseResult"
  /v1/ops/recover:
    post:
      description: Requires the `ops` scope. The finished action's result has the schema `RecoverResult`.
      operationId: recover
      parameters:
        - description: A retry with the same key returns the first action's record, and starts no new action
          in: header
          name: Idempotency-Key
          required: true
          schema:
            maxLength: 255
            minLength: 1
            pattern: ^[ -~]*$
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RecoverRequest"
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ActionRecord"
          description: Accepted
          headers:
            Idempotent-Replayed:
              schema:
                description: true if an earlier request with this Idempotency-Key started the action
                type: string
            Location:
              schema:
                description: The URL of the action, to poll for its progress
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - ops
      summary: Reconcile Postgres and Kafka after a loss of topics or a database restore
      tags:
        - Operations
      x-result:
        $ref: "#/components/schemas/RecoverResult"
  /v1/ops/republish:
    post:
      description: Requires the `ops` scope. The finished action's result has the schema `RepublishResult`.
      operationId: republish
      parameters:
        - description: A retry with the same key returns the first action's record, and starts no new action
          in: header
          name: Idempotency-Key
          required: true
          schema:
            maxLength: 255
            minLength: 1
            pattern: ^[ -~]*$
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RepublishRequest"
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ActionRecord"
          description: Accepted
          headers:
            Idempotent-Replayed:
              schema:
                description: true if an earlier request with this Idempotency-Key started the action
                type: string
            Location:
              schema:
                description: The URL of the action, to poll for its progress
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - ops
      summary: Republish retained outbox rows with their original event ids
      tags:
        - Operations
      x-result:
        $ref: "#/components/schemas/RepublishResult"
  /v1/ops/status:
    get:
      description: Requires the `ops` scope.
      operationId: get-status
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SystemStatus"
          description: OK
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - ops
      summary: Get the system's health, with each active alert and its remediation
      tags:
        - Operations
  /v1/ops/topics/{topic}/records:
    get:
      description: Requires the `ops` scope.
      operationId: list-records
      parameters:
        - description: An event topic or a dead-letter topic, with or without the prefix
          in: path
          name: topic
          required: true
          schema:
            description: An event topic or a dead-letter topic, with or without the prefix
            type: string
        - description: "Read forward from this position: start, a time, a duration ago (2h) or PARTITION:OFFSET,... Default: newest first"
          explode: false
          in: query
          name: from
          schema:
            description: "Read forward from this position: start, a time, a duration ago (2h) or PARTITION:OFFSET,... Default: newest first"
            type: string
        - explode: false
          in: query
          name: user
          schema:
            type: string
        - explode: false
          in: query
          name: type
          schema:
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The nextCursor of the previous page. With a filter, a page may be empty without being the last
          explode: false
          in: query
          name: cursor
          schema:
            description: The nextCursor of the previous page. With a filter, a page may be empty without being the last
            maxLength: 20000
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageTopicRecord"
          description: OK
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - ops
      summary: List a topic's records, decoded
      tags:
        - Operations
  /v1/ops/trace:
    get:
      description: Requires the `ops` scope.
      operationId: get-trace
      parameters:
        - description: An event id or a correlation id
          explode: false
          in: query
          name: id
          required: true
          schema:
            description: An event id or a correlation id
            maxLength: 255
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Trace"
          description: OK
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - ops
      summary: Trace an event from its commit to the events that it caused
      tags:
        - Operations
  /v1/ops/verify:
    post:
      description: Requires the `ops` scope. The finished action's result has the schema `Verification`.
      operationId: verify
      parameters:
        - description: A retry with the same key returns the first action's record, and starts no new action
          in: header
          name: Idempotency-Key
          required: true
          schema:
            maxLength: 255
            minLength: 1
            pattern: ^[ -~]*$
            type: string
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ActionRecord"
          description: Accepted
          headers:
            Idempotent-Replayed:
              schema:
                description: true if an earlier request with this Idempotency-Key started the action
                type: string
            Location:
              schema:
                description: The URL of the action, to poll for its progress
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - ops
      summary: Audit the outbox against Kafka and the processors
      tags:
        - Operations
      x-result:
        $ref: "#/components/schemas/Verification"
  /v1/users/{userId}:
    delete:
      description: Requires the `write` scope.
      operationId: erase-user
      parameters:
        - description: Propagated to every event that this write causes
          in: header
          name: X-Correlation-Id
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: Required on POST. A retry with the same key returns the first response, and changes nothing
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
      responses:
        "204":
          description: No Content
          headers:
            Consistency-Token:
              description: Send it with a read, so that the response reflects this write and the user's earlier writes
              schema:
                type: string
            ETag:
              description: The resource's new version, if it has one
              schema:
                type: string
            Event-Id:
              description: The id of the write's first event, if it emitted any
              schema:
                type: string
            Idempotent-Replayed:
              description: true if this is the stored response to an earlier request
              schema:
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - write
      summary: Erase all of the user's data
      tags:
        - Export and erasure
  /v1/users/{userId}/analytics:
    get:
      description: Requires the `read` scope.
      operationId: get-analytics
      parameters:
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: The token that a write returned. The request waits until the response reflects that write
          in: header
          name: Consistency-Token
          schema:
            description: The token that a write returned. The request waits until the response reflects that write
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/UserAnalytics"
          description: OK
          headers:
            ETag:
              schema:
                description: The resource's version, if it has one
                type: string
            Stale-Processors:
              schema:
                description: The processors that had not reached the Consistency-Token when the wait timed out
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - read
      summary: Get the user's statistics
      tags:
        - History and analytics
  /v1/users/{userId}/analytics/items:
    get:
      description: Requires the `read` scope.
      operationId: list-item-usage
      parameters:
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: The token that a write returned. The request waits until the response reflects that write
          in: header
          name: Consistency-Token
          schema:
            description: The token that a write returned. The request waits until the response reflects that write
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The nextCursor of the previous page
          explode: false
          in: query
          name: cursor
          schema:
            description: The nextCursor of the previous page
            maxLength: 1000
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageItemUsage"
          description: OK
          headers:
            ETag:
              schema:
                description: The resource's version, if it has one
                type: string
            Stale-Processors:
              schema:
                description: The processors that had not reached the Consistency-Token when the wait timed out
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - read
      summary: List each item's wear count and cost per wear
      tags:
        - History and analytics
  /v1/users/{userId}/export:
    get:
      description: Requires the `read` scope.
      operationId: export-user
      parameters:
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: The token that a write returned. The request waits until the response reflects that write
          in: header
          name: Consistency-Token
          schema:
            description: The token that a write returned. The request waits until the response reflects that write
            type: string
        - description: "csv returns only the wardrobe, in a form that can be imported. Accept: text/csv does the same"
          explode: false
          in: query
          name: format
          schema:
            description: "csv returns only the wardrobe, in a form that can be imported. Accept: text/csv does the same"
            enum:
              - json
              - csv
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Export"
            text/csv:
              schema:
                type: string
          description: OK
          headers:
            Content-Type:
              schema:
                type: string
            Stale-Processors:
              schema:
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - read
      summary: Export all of the user's data
      tags:
        - Export and erasure
  /v1/users/{userId}/feedback:
    post:
      description: Requires the `write` scope.
      operationId: submit-feedback
      parameters:
        - description: Propagated to every event that this write causes
          in: header
          name: X-Correlation-Id
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: Required on POST. A retry with the same key returns the first response, and changes nothing
          in: header
          name: Idempotency-Key
          required: true
          schema:
            maxLength: 255
            minLength: 1
            pattern: ^[ -~]*$
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/FeedbackDraft"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/GivenFeedback"
          description: Created
          headers:
            Consistency-Token:
              description: Send it with a read, so that the response reflects this write and the user's earlier writes
              schema:
                type: string
            ETag:
              description: The resource's new version, if it has one
              schema:
                type: string
            Event-Id:
              description: The id of the write's first event, if it emitted any
              schema:
                type: string
            Idempotent-Replayed:
              description: true if this is the stored response to an earlier request
              schema:
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - write
      summary: Submit feedback on a wear, replacing any earlier feedback
      tags:
        - Wears and feedback
  /v1/users/{userId}/feedback/{id}:
    delete:
      description: Requires the `write` scope.
      operationId: withdraw-feedback
      parameters:
        - description: Propagated to every event that this write causes
          in: header
          name: X-Correlation-Id
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: Required on POST. A retry with the same key returns the first response, and changes nothing
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: An ETag. The write fails with 412 unless it is the current version
          in: header
          name: If-Match
          schema:
            description: An ETag. The write fails with 412 unless it is the current version
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      responses:
        "204":
          description: No Content
          headers:
            Consistency-Token:
              description: Send it with a read, so that the response reflects this write and the user's earlier writes
              schema:
                type: string
            ETag:
              description: The resource's new version, if it has one
              schema:
                type: string
            Event-Id:
              description: The id of the write's first event, if it emitted any
              schema:
                type: string
            Idempotent-Replayed:
              description: true if this is the stored response to an earlier request
              schema:
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - write
      summary: Withdraw feedback
      tags:
        - Wears and feedback
    get:
      description: Requires the `read` scope.
      operationId: get-feedback
      parameters:
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: The token that a write returned. The request waits until the response reflects that write
          in: header
          name: Consistency-Token
          schema:
            description: The token that a write returned. The request waits until the response reflects that write
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/GivenFeedback"
          description: OK
          headers:
            ETag:
              schema:
                description: The resource's version, if it has one
                type: string
            Stale-Processors:
              schema:
                description: The processors that had not reached the Consistency-Token when the wait timed out
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - read
      summary: Get feedback
      tags:
        - Wears and feedback
  /v1/users/{userId}/gaps:
    get:
      description: Requires the `read` scope.
      operationId: list-gaps
      parameters:
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: The token that a write returned. The request waits until the response reflects that write
          in: header
          name: Consistency-Token
          schema:
            description: The token that a write returned. The request waits until the response reflects that write
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The nextCursor of the previous page
          explode: false
          in: query
          name: cursor
          schema:
            description: The nextCursor of the previous page
            maxLength: 1000
            type: string
        - description: "Default: any status"
          explode: false
          in: query
          name: status
          schema:
            description: "Default: any status"
            enum:
              - open
              - resolved
              - dismissed
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageWardrobeGap"
          description: OK
          headers:
            ETag:
              schema:
                description: The resource's version, if it has one
                type: string
            Stale-Processors:
              schema:
                description: The processors that had not reached the Consistency-Token when the wait timed out
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - read
      summary: List the wardrobe's gaps
      tags:
        - Preferences and gaps
  /v1/users/{userId}/gaps/{id}:
    get:
      description: Requires the `read` scope.
      operationId: get-gap
      parameters:
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: The token that a write returned. The request waits until the response reflects that write
          in: header
          name: Consistency-Token
          schema:
            description: The token that a write returned. The request waits until the response reflects that write
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WardrobeGap"
          description: OK
          headers:
            ETag:
              schema:
                description: The resource's version, if it has one
                type: string
            Stale-Processors:
              schema:
                description: The processors that had not reached the Consistency-Token when the wait timed out
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - read
      summary: Get a gap
      tags:
        - Preferences and gaps
  /v1/users/{userId}/gaps/{id}/dismissal:
    delete:
      description: Requires the `write` scope.
      operationId: undismiss-gap
      parameters:
        - description: Propagated to every event that this write causes
          in: header
          name: X-Correlation-Id
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: Required on POST. A retry with the same key returns the first response, and changes nothing
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      responses:
        "204":
          description: No Content
          headers:
            Consistency-Token:
              description: Send it with a read, so that the response reflects this write and the user's earlier writes
              schema:
                type: string
            ETag:
              description: The resource's new version, if it has one
              schema:
                type: string
            Event-Id:
              description: The id of the write's first event, if it emitted any
              schema:
                type: string
            Idempotent-Replayed:
              description: true if this is the stored response to an earlier request
              schema:
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - write
      summary: Undo a gap's dismissals
      tags:
        - Preferences and gaps
    put:
      description: Requires the `write` scope.
      operationId: dismiss-gap
      parameters:
        - description: Propagated to every event that this write causes
          in: header
          name: X-Correlation-Id
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: Required on POST. A retry with the same key returns the first response, and changes nothing
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      responses:
        "204":
          description: No Content
          headers:
            Consistency-Token:
              description: Send it with a read, so that the response reflects this write and the user's earlier writes
              schema:
                type: string
            ETag:
              description: The resource's new version, if it has one
              schema:
                type: string
            Event-Id:
              description: The id of the write's first event, if it emitted any
              schema:
                type: string
            Idempotent-Replayed:
              description: true if this is the stored response to an earlier request
              schema:
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - write
      summary: Dismiss a gap while it has its current reason
      tags:
        - Preferences and gaps
  /v1/users/{userId}/gaps/{id}/log:
    get:
      description: Requires the `read` scope.
      operationId: list-gap-log
      parameters:
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: The token that a write returned. The request waits until the response reflects that write
          in: header
          name: Consistency-Token
          schema:
            description: The token that a write returned. The request waits until the response reflects that write
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The nextCursor of the previous page
          explode: false
          in: query
          name: cursor
          schema:
            description: The nextCursor of the previous page
            maxLength: 1000
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageGapTransition"
          description: OK
          headers:
            ETag:
              schema:
                description: The resource's version, if it has one
                type: string
            Stale-Processors:
              schema:
                description: The processors that had not reached the Consistency-Token when the wait timed out
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - read
      summary: List a gap's state transitions
      tags:
        - Preferences and gaps
  /v1/users/{userId}/history:
    get:
      description: Requires the `read` scope.
      operationId: list-history
      parameters:
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: The token that a write returned. The request waits until the response reflects that write
          in: header
          name: Consistency-Token
          schema:
            description: The token that a write returned. The request waits until the response reflects that write
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The nextCursor of the previous page
          explode: false
          in: query
          name: cursor
          schema:
            description: The nextCursor of the previous page
            maxLength: 1000
            type: string
        - description: "The start, inclusive: a date (YYYY-MM-DD) in the user's time zone, or an RFC 3339 time"
          explode: false
          in: query
          name: from
          schema:
            description: "The start, inclusive: a date (YYYY-MM-DD) in the user's time zone, or an RFC 3339 time"
            type: string
        - description: "The end: a date, inclusive, or an RFC 3339 time, exclusive"
          explode: false
          in: query
          name: to
          schema:
            description: "The end: a date, inclusive, or an RFC 3339 time, exclusive"
            type: string
        - explode: false
          in: query
          name: itemId
          schema:
            format: uuid
            type: string
        - explode: false
          in: query
          name: occasion
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageHistoryEntry"
          description: OK
          headers:
            ETag:
              schema:
                description: The resource's version, if it has one
                type: string
            Stale-Processors:
              schema:
                description: The processors that had not reached the Consistency-Token when the wait timed out
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - read
      summary: List wears, newest first
      tags:
        - History and analytics
  /v1/users/{userId}/plans:
    get:
      description: Requires the `read` scope.
      operationId: list-plans
      parameters:
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: The token that a write returned. The request waits until the response reflects that write
          in: header
          name: Consistency-Token
          schema:
            description: The token that a write returned. The request waits until the response reflects that write
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The nextCursor of the previous page
          explode: false
          in: query
          name: cursor
          schema:
            description: The nextCursor of the previous page
            maxLength: 1000
            type: string
        - description: Only plans that start at or after this time
          explode: false
          in: query
          name: from
          schema:
            description: Only plans that start at or after this time
            format: date-time
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageUserPlan"
          description: OK
          headers:
            ETag:
              schema:
                description: The resource's version, if it has one
                type: string
            Stale-Processors:
              schema:
                description: The processors that had not reached the Consistency-Token when the wait timed out
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - read
      summary: List plans, earliest first
      tags:
        - Profile and plans
    post:
      description: Requires the `write` scope.
      operationId: add-plan
      parameters:
        - description: Propagated to every event that this write causes
          in: header
          name: X-Correlation-Id
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: Required on POST. A retry with the same key returns the first response, and changes nothing
          in: header
          name: Idempotency-Key
          required: true
          schema:
            maxLength: 255
            minLength: 1
            pattern: ^[ -~]*$
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PlanDraft"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/UserPlan"
          description: Created
          headers:
            Consistency-Token:
              description: Send it with a read, so that the response reflects this write and the user's earlier writes
              schema:
                type: string
            ETag:
              description: The resource's new version, if it has one
              schema:
                type: string
            Event-Id:
              description: The id of the write's first event, if it emitted any
              schema:
                type: string
            Idempotent-Replayed:
              description: true if this is the stored response to an earlier request
              schema:
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - write
      summary: Plan an occasion
      tags:
        - Profile and plans
  /v1/users/{userId}/plans/{id}:
    delete:
      description: Requires the `write` scope.
      operationId: cancel-plan
      parameters:
        - description: Propagated to every event that this write causes
          in: header
          name: X-Correlation-Id
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: Required on POST. A retry with the same key returns the first response, and changes nothing
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: An ETag. The write fails with 412 unless it is the current version
          in: header
          name: If-Match
          schema:
            description: An ETag. The write fails with 412 unless it is the current version
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      responses:
        "204":
          description: No Content
          headers:
            Consistency-Token:
              description: Send it with a read, so that the response reflects this write and the user's earlier writes
              schema:
                type: string
            ETag:
              description: The resource's new version, if it has one
              schema:
                type: string
            Event-Id:
              description: The id of the write's first event, if it emitted any
              schema:
                type: string
            Idempotent-Replayed:
              description: true if this is the stored response to an earlier request
              schema:
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - write
      summary: Cancel a plan
      tags:
        - Profile and plans
  /v1/users/{userId}/preferences:
    get:
      description: Requires the `read` scope.
      operationId: list-preferences
      parameters:
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: The token that a write returned. The request waits until the response reflects that write
          in: header
          name: Consistency-Token
          schema:
            description: The token that a write returned. The request waits until the response reflects that write
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The nextCursor of the previous page
          explode: false
          in: query
          name: cursor
          schema:
            description: The nextCursor of the previous page
            maxLength: 1000
            type: string
        - explode: false
          in: query
          name: kind
          schema:
            default: item
            enum:
              - item
              - color
              - type
              - warmth
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageUserPreference"
          description: OK
          headers:
            ETag:
              schema:
                description: The resource's version, if it has one
                type: string
            Stale-Processors:
              schema:
                description: The processors that had not reached the Consistency-Token when the wait timed out
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - read
      summary: List stated and learned preferences
      tags:
        - Preferences and gaps
  /v1/users/{userId}/preferences/{kind}/{subject}/evidence:
    get:
      description: Requires the `read` scope.
      operationId: list-evidence
      parameters:
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: The token that a write returned. The request waits until the response reflects that write
          in: header
          name: Consistency-Token
          schema:
            description: The token that a write returned. The request waits until the response reflects that write
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The nextCursor of the previous page
          explode: false
          in: query
          name: cursor
          schema:
            description: The nextCursor of the previous page
            maxLength: 1000
            type: string
        - in: path
          name: kind
          required: true
          schema:
            enum:
              - item
              - color
              - type
              - warmth
            type: string
        - description: "Depending on kind: an item id, a colour, a type, or the literal warmth"
          in: path
          name: subject
          required: true
          schema:
            description: "Depending on kind: an item id, a colour, a type, or the literal warmth"
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PagePreferenceEvidence"
          description: OK
          headers:
            ETag:
              schema:
                description: The resource's version, if it has one
                type: string
            Stale-Processors:
              schema:
                description: The processors that had not reached the Consistency-Token when the wait timed out
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - read
      summary: List the feedback that a preference is derived from
      tags:
        - Preferences and gaps
  /v1/users/{userId}/profile:
    get:
      description: Requires the `read` scope.
      operationId: get-profile
      parameters:
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: The token that a write returned. The request waits until the response reflects that write
          in: header
          name: Consistency-Token
          schema:
            description: The token that a write returned. The request waits until the response reflects that write
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/UserProfile"
          description: OK
          headers:
            ETag:
              schema:
                description: The resource's version, if it has one
                type: string
            Stale-Processors:
              schema:
                description: The processors that had not reached the Consistency-Token when the wait timed out
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - read
      summary: Get the profile
      tags:
        - Profile and plans
    put:
      description: Requires the `write` scope.
      operationId: set-profile
      parameters:
        - description: Propagated to every event that this write causes
          in: header
          name: X-Correlation-Id
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: Required on POST. A retry with the same key returns the first response, and changes nothing
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: An ETag. The write fails with 412 unless it is the current version
          in: header
          name: If-Match
          schema:
            description: An ETag. The write fails with 412 unless it is the current version
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ProfileDraft"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/UserProfile"
          description: OK
          headers:
            Consistency-Token:
              description: Send it with a read, so that the response reflects this write and the user's earlier writes
              schema:
                type: string
            ETag:
              description: The resource's new version, if it has one
              schema:
                type: string
            Event-Id:
              description: The id of the write's first event, if it emitted any
              schema:
                type: string
            Idempotent-Replayed:
              description: true if this is the stored response to an earlier request
              schema:
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - write
      summary: Replace the profile
      tags:
        - Profile and plans
  /v1/users/{userId}/recommendations:
    post:
      description: Requires the `read` scope.
      operationId: recommend
      parameters:
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: The token that a write returned. The request waits until the response reflects that write
          in: header
          name: Consistency-Token
          schema:
            description: The token that a write returned. The request waits until the response reflects that write
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RecommendationRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RecommendationResponse"
          description: OK
          headers:
            ETag:
              schema:
                description: The resource's version, if it has one
                type: string
            Stale-Processors:
              schema:
                description: The processors that had not reached the Consistency-Token when the wait timed out
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - read
      summary: Recommend outfits; nothing is stored
      tags:
        - Recommendations
  /v1/users/{userId}/wardrobe/imports:
    post:
      description: Requires the `write` scope.
      operationId: import-wardrobe
      parameters:
        - description: Propagated to every event that this write causes
          in: header
          name: X-Correlation-Id
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: Required on POST. A retry with the same key returns the first response, and changes nothing
          in: header
          name: Idempotency-Key
          required: true
          schema:
            maxLength: 255
            minLength: 1
            pattern: ^[ -~]*$
            type: string
        - description: Report the outcome without storing anything
          explode: false
          in: query
          name: dryRun
          schema:
            description: Report the outcome without storing anything
            type: boolean
        - description: The currency of prices that do not specify one
          explode: false
          in: query
          name: currency
          schema:
            description: The currency of prices that do not specify one
            pattern: ^[A-Za-z]{3}$
            type: string
        - description: The order of day and month in an ambiguous date, such as 01/02/2024
          explode: false
          in: query
          name: dateOrder
          schema:
            description: The order of day and month in an ambiguous date, such as 01/02/2024
            enum:
              - dmy
              - mdy
            type: string
        - description: The decimal separator
          explode: false
          in: query
          name: decimal
          schema:
            description: The decimal separator
            enum:
              - point
              - comma
            type: string
      requestBody:
        content:
          text/csv:
            schema:
              contentMediaType: application/octet-stream
              format: binary
              type: string
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ImportReport"
          description: OK
          headers:
            Consistency-Token:
              description: Send it with a read, so that the response reflects this write and the user's earlier writes
              schema:
                type: string
            ETag:
              description: The resource's new version, if it has one
              schema:
                type: string
            Event-Id:
              description: The id of the write's first event, if it emitted any
              schema:
                type: string
            Idempotent-Replayed:
              description: true if this is the stored response to an earlier request
              schema:
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - write
      summary: Import a spreadsheet
      tags:
        - Wardrobe
  /v1/users/{userId}/wardrobe/items:
    get:
      description: Requires the `read` scope.
      operationId: list-items
      parameters:
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: The token that a write returned. The request waits until the response reflects that write
          in: header
          name: Consistency-Token
          schema:
            description: The token that a write returned. The request waits until the response reflects that write
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The nextCursor of the previous page
          explode: false
          in: query
          name: cursor
          schema:
            description: The nextCursor of the previous page
            maxLength: 1000
            type: string
        - description: "true: only items that are clean and available. false: only the others"
          explode: false
          in: query
          name: usable
          schema:
            description: "true: only items that are clean and available. false: only the others"
            enum:
              - "true"
              - "false"
            type: string
        - explode: false
          in: query
          name: slot
          schema:
            enum:
              - top
              - bottom
              - one_piece
              - mid_layer
              - outerwear
              - footwear
              - accessory
              - base_layer
            type: string
        - explode: false
          in: query
          name: type
          schema:
            type: string
        - description: List retired items instead of active ones
          explode: false
          in: query
          name: retired
          schema:
            description: List retired items instead of active ones
            type: boolean
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageWardrobeItem"
          description: OK
          headers:
            ETag:
              schema:
                description: The resource's version, if it has one
                type: string
            Stale-Processors:
              schema:
                description: The processors that had not reached the Consistency-Token when the wait timed out
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - read
      summary: List items
      tags:
        - Wardrobe
    post:
      description: Requires the `write` scope.
      operationId: add-item
      parameters:
        - description: Propagated to every event that this write causes
          in: header
          name: X-Correlation-Id
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: Required on POST. A retry with the same key returns the first response, and changes nothing
          in: header
          name: Idempotency-Key
          required: true
          schema:
            maxLength: 255
            minLength: 1
            pattern: ^[ -~]*$
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ItemDraft"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WardrobeItem"
          description: Created
          headers:
            Consistency-Token:
              description: Send it with a read, so that the response reflects this write and the user's earlier writes
              schema:
                type: string
            ETag:
              description: The resource's new version, if it has one
              schema:
                type: string
            Event-Id:
              description: The id of the write's first event, if it emitted any
              schema:
                type: string
            Idempotent-Replayed:
              description: true if this is the stored response to an earlier request
              schema:
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - write
      summary: Add an item
      tags:
        - Wardrobe
  /v1/users/{userId}/wardrobe/items/{id}:
    delete:
      description: Requires the `write` scope.
      operationId: retire-item
      parameters:
        - description: Propagated to every event that this write causes
          in: header
          name: X-Correlation-Id
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: Required on POST. A retry with the same key returns the first response, and changes nothing
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: An ETag. The write fails with 412 unless it is the current version
          in: header
          name: If-Match
          schema:
            description: An ETag. The write fails with 412 unless it is the current version
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      responses:
        "204":
          description: No Content
          headers:
            Consistency-Token:
              description: Send it with a read, so that the response reflects this write and the user's earlier writes
              schema:
                type: string
            ETag:
              description: The resource's new version, if it has one
              schema:
                type: string
            Event-Id:
              description: The id of the write's first event, if it emitted any
              schema:
                type: string
            Idempotent-Replayed:
              description: true if this is the stored response to an earlier request
              schema:
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - write
      summary: Retire an item
      tags:
        - Wardrobe
    get:
      description: Requires the `read` scope.
      operationId: get-item
      parameters:
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: The token that a write returned. The request waits until the response reflects that write
          in: header
          name: Consistency-Token
          schema:
            description: The token that a write returned. The request waits until the response reflects that write
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WardrobeItem"
          description: OK
          headers:
            ETag:
              schema:
                description: The resource's version, if it has one
                type: string
            Stale-Processors:
              schema:
                description: The processors that had not reached the Consistency-Token when the wait timed out
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - read
      summary: Get an item, including a retired one
      tags:
        - Wardrobe
    patch:
      description: Requires the `write` scope.
      operationId: change-item
      parameters:
        - description: Propagated to every event that this write causes
          in: header
          name: X-Correlation-Id
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: Required on POST. A retry with the same key returns the first response, and changes nothing
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: An ETag. The write fails with 412 unless it is the current version
          in: header
          name: If-Match
          schema:
            description: An ETag. The write fails with 412 unless it is the current version
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      requestBody:
        content:
          application/json:
            schema:
              additionalProperties: false
              properties:
                acquiredOn:
                  anyOf:
                    - format: date
                      type: string
                    - type: "null"
                availability:
                  enum:
                    - available
                    - lent
                    - repair
                    - stored
                  type: string
                clo:
                  description: "Warmth: a t-shirt is 0.08, a coat 0.6"
                  format: double
                  maximum: 5
                  minimum: 0
                  type: number
                colors:
                  anyOf:
                    - items:
                        type: string
                      maxItems: 10
                      type: array
                    - type: "null"
                formality:
                  $ref: "#/components/schemas/Formality"
                imageUrl:
                  anyOf:
                    - description: An http or https URL, which is never fetched
                      maxLength: 2000
                      type: string
                    - type: "null"
                laundry:
                  enum:
                    - clean
                    - dirty
                  type: string
                metadata:
                  anyOf:
                    - additionalProperties: {}
                      description: The caller's own object, up to 8 KiB
                      type: object
                    - type: "null"
                name:
                  maxLength: 200
                  type: string
                price:
                  anyOf:
                    - $ref: "#/components/schemas/Money"
                    - type: "null"
                rain:
                  enum:
                    - damaged
                    - none
                    - resistant
                    - waterproof
                  type: string
                slot:
                  enum:
                    - top
                    - bottom
                    - one_piece
                    - mid_layer
                    - outerwear
                    - footwear
                    - accessory
                    - base_layer
                  type: string
                type:
                  maxLength: 60
                  type: string
                wearsBeforeWash:
                  description: 0 if wearing never makes it dirty
                  format: int64
                  maximum: 100
                  minimum: 0
                  type: integer
              type: object
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WardrobeItem"
          description: OK
          headers:
            Consistency-Token:
              description: Send it with a read, so that the response reflects this write and the user's earlier writes
              schema:
                type: string
            ETag:
              description: The resource's new version, if it has one
              schema:
                type: string
            Event-Id:
              description: The id of the write's first event, if it emitted any
              schema:
                type: string
            Idempotent-Replayed:
              description: true if this is the stored response to an earlier request
              schema:
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - write
      summary: Update an item; null clears an optional field
      tags:
        - Wardrobe
  /v1/users/{userId}/wardrobe/laundry:
    post:
      description: Requires the `write` scope.
      operationId: wash-items
      parameters:
        - description: Propagated to every event that this write causes
          in: header
          name: X-Correlation-Id
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: Required on POST. A retry with the same key returns the first response, and changes nothing
          in: header
          name: Idempotency-Key
          required: true
          schema:
            maxLength: 255
            minLength: 1
            pattern: ^[ -~]*$
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Laundry"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Washed"
          description: OK
          headers:
            Consistency-Token:
              description: Send it with a read, so that the response reflects this write and the user's earlier writes
              schema:
                type: string
            ETag:
              description: The resource's new version, if it has one
              schema:
                type: string
            Event-Id:
              description: The id of the write's first event, if it emitted any
              schema:
                type: string
            Idempotent-Replayed:
              description: true if this is the stored response to an earlier request
              schema:
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - write
      summary: Record a wash
      tags:
        - Wardrobe
  /v1/users/{userId}/wears:
    post:
      description: Requires the `write` scope.
      operationId: log-wear
      parameters:
        - description: Propagated to every event that this write causes
          in: header
          name: X-Correlation-Id
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: Required on POST. A retry with the same key returns the first response, and changes nothing
          in: header
          name: Idempotency-Key
          required: true
          schema:
            maxLength: 255
            minLength: 1
            pattern: ^[ -~]*$
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WearDraft"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/LoggedWear"
          description: Created
          headers:
            Consistency-Token:
              description: Send it with a read, so that the response reflects this write and the user's earlier writes
              schema:
                type: string
            ETag:
              description: The resource's new version, if it has one
              schema:
                type: string
            Event-Id:
              description: The id of the write's first event, if it emitted any
              schema:
                type: string
            Idempotent-Replayed:
              description: true if this is the stored response to an earlier request
              schema:
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - write
      summary: Log a wear
      tags:
        - Wears and feedback
  /v1/users/{userId}/wears/{id}:
    delete:
      description: Requires the `write` scope.
      operationId: retract-wear
      parameters:
        - description: Propagated to every event that this write causes
          in: header
          name: X-Correlation-Id
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: Required on POST. A retry with the same key returns the first response, and changes nothing
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            pattern: ^[ -~]*$
            type: string
        - description: An ETag. The write fails with 412 unless it is the current version
          in: header
          name: If-Match
          schema:
            description: An ETag. The write fails with 412 unless it is the current version
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      responses:
        "204":
          description: No Content
          headers:
            Consistency-Token:
              description: Send it with a read, so that the response reflects this write and the user's earlier writes
              schema:
                type: string
            ETag:
              description: The resource's new version, if it has one
              schema:
                type: string
            Event-Id:
              description: The id of the write's first event, if it emitted any
              schema:
                type: string
            Idempotent-Replayed:
              description: true if this is the stored response to an earlier request
              schema:
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - write
      summary: Retract a wear and its feedback
      tags:
        - Wears and feedback
    get:
      description: Requires the `read` scope.
      operationId: get-wear
      parameters:
        - description: The calling application's id for the user
          in: path
          name: userId
          required: true
          schema:
            description: The calling application's id for the user
            type: string
        - description: The token that a write returned. The request waits until the response reflects that write
          in: header
          name: Consistency-Token
          schema:
            description: The token that a write returned. The request waits until the response reflects that write
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/LoggedWear"
          description: OK
          headers:
            ETag:
              schema:
                description: The resource's version, if it has one
                type: string
            Stale-Processors:
              schema:
                description: The processors that had not reached the Consistency-Token when the wait timed out
                type: string
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - read
      summary: Get a wear
      tags:
        - Wears and feedback
  /v1/vocabulary:
    get:
      description: Requires the `read` scope.
      operationId: get-vocabulary
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Vocabulary"
          description: OK
        "431":
          content:
            text/plain: {}
          description: The URL and headers are too large
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - bearer:
            - read
      summary: List types, slots, colours and occasions
      tags:
        - Wardrobe
