package replay

import (
	"encoding/base32"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// A token reads FORMAT VERSION PROGRAM - SCHEDULE, with a check digit at the end. The schedule is a list of varints.
const (
	// tokenRevision counts as part of the version. It changes with the meaning of a schedule.
	tokenRevision = "3"
	tokenFormat   = "z"
	versionDigits = 3
	programDigits = 4
	headerLength  = len(tokenFormat) + versionDigits + programDigits
)

func encoding() *base32.Encoding {
	return base32.NewEncoding("0123456789abcdefghjkmnpqrstvwxyz").WithPadding(base32.NoPadding)
}

func checksum(text string, digits int) string {
	return encoding().EncodeToString(binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE([]byte(text))))[:digits]
}

// header ties a token to zrepl's version and to the program, however its lines end and whatever its files are called.
func (s *Subject) header() string {
	parts := append([]string{s.Load.Main}, s.World.Args...)
	for _, file := range s.Files {
		parts = append(parts, strings.ReplaceAll(strings.TrimPrefix(file.Text, source.BOM), "\r\n", "\n"))
	}
	return tokenFormat + checksum(tokenRevision+s.Version, versionDigits) + checksum(strings.Join(parts, "\x00"), programDigits)
}

// Token returns the token of a schedule.
func (s *Subject) Token(schedule Schedule) string {
	s.once.Do(func() { s.prefix = s.header() })
	header, seed := s.prefix, s.World.Seed
	var data []byte
	put := func(n int) { data = binary.AppendUvarint(data, uint64(n)) }
	hasExtras := seed != 0 || schedule.InterruptAfter != 0 || len(schedule.Splits) > 0 || len(schedule.Delays) > 0
	if hasExtras {
		put(0) // No switch starts so.
		data = binary.AppendVarint(data, seed)
		put(schedule.InterruptAfter)
		put(len(schedule.Splits))
		for _, split := range schedule.Splits {
			put(int(split))
		}
		put(len(schedule.Delays))
		for _, delay := range schedule.Delays {
			put(delay.Turn)
			data = binary.AppendVarint(data, int64(delay.Until))
		}
	}
	previous := -1
	for _, turn := range schedule.Switches {
		put(turn.Turn - previous)
		if put(withFlag(turn.Index, turn.Variant != 0)); turn.Variant != 0 {
			put(turn.Variant)
		}
		previous = turn.Turn
	}
	token := header + "-" + encoding().EncodeToString(data)
	return token + checksum(token, 1)
}

func withFlag(n int, flag bool) int {
	if flag {
		return 2*n + 1
	}
	return 2 * n
}

// Replay returns the schedule that a token stands for, and gives the subject the token's seed.
// The empty token stands for the default order.
func (s *Subject) Replay(token string) (Schedule, error) {
	if token == "" {
		return Schedule{}, nil
	}
	damaged := fmt.Errorf("%q is not a replay token; copy one whole from `zrepl explore`", token)
	if len(token) < headerLength+2 || !strings.HasPrefix(token, tokenFormat) {
		return Schedule{}, damaged
	}
	last, header := len(token)-1, s.header()
	data, err := encoding().DecodeString(token[headerLength+1 : last])
	switch {
	case err != nil || token[last:] != checksum(token[:last], 1):
		return Schedule{}, damaged
	case !strings.HasPrefix(token, header[:len(tokenFormat)+versionDigits]):
		return Schedule{}, errors.New("the replay token was made by another version of zrepl; run `zrepl explore` again")
	case !strings.HasPrefix(token, header):
		return Schedule{}, errors.New("the replay token was made for another program or other arguments; run `zrepl explore` again")
	}
	reader := varints{data: data}
	schedule, seed := reader.schedule()
	if reader.broken {
		return Schedule{}, damaged
	}
	s.World.Seed = seed
	return schedule, nil
}

type varints struct {
	data   []byte
	broken bool
}

func (v *varints) skip(length int) {
	v.broken = v.broken || length <= 0
	v.data = v.data[max(length, 0):]
}

func (v *varints) next() int {
	n, length := binary.Uvarint(v.data)
	v.skip(length)
	return int(n & (1<<31 - 1))
}

func (v *varints) nextWithFlag() (n int, flag bool) {
	n = v.next()
	return n / 2, n%2 == 1
}

func (v *varints) nextLong() int64 {
	n, length := binary.Varint(v.data)
	v.skip(length)
	return n
}

func (v *varints) schedule() (schedule Schedule, seed int64) {
	if len(v.data) > 0 && v.data[0] == 0 {
		v.skip(1)
		seed, schedule.InterruptAfter = v.nextLong(), v.next()
		for count := v.next(); count > 0 && !v.broken; count-- {
			schedule.Splits = append(schedule.Splits, Place(v.next()))
		}
		v.broken = v.broken || slices.Contains(schedule.Splits, 0)
		for count := v.next(); count > 0 && !v.broken; count-- {
			schedule.Delays = append(schedule.Delays, Delay{v.next(), time.Duration(v.nextLong())})
		}
	}
	for step := -1; len(v.data) > 0 && !v.broken; {
		step += v.next()
		index, hasVariant := v.nextWithFlag()
		choice := rt.Choice{Index: index}
		if hasVariant {
			choice.Variant = v.next()
		}
		schedule.Switches = append(schedule.Switches, Switch{step, choice})
	}
	return schedule, seed
}
