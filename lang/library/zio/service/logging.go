package service

import (
	"strconv"
	"strings"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection"
	rt "zrepl/runtime"
)

func loggingNatives() vm.Natives {
	return vm.Natives{
		"zio.Logging.nowMillis": func(t *vm.Thread) Value { return rt.Long(nowMillis(t)) },
		"zio.Logging.fields":    logFields,
		"zio.Logging.age": func(t *vm.Thread, label, millis Value) Value {
			return vm.String(string(appendAge(nil, t.Text(label), t.Long(millis))))
		},
	}
}

func nowMillis(t *vm.Thread) int64 { return t.Fiber.Scheduler().Now().UnixMilli() }

// logFields returns what follows the message in a log line, with a space before each field.
func logFields(t *vm.Thread, spans, trace, annotations Value) Value {
	line := make([]byte, 0, 256)
	for span := range collection.Each(t, spans) {
		line = appendAge(append(line, ' '), t.Text(t.Invoke(span, "label")), nowMillis(t)-t.Long(t.Invoke(span, "startTime")))
	}
	line = appendLocation(line, t.Show(trace))
	for annotation := range collection.Each(t, annotations) {
		key, value := collection.PairOf(t, annotation)
		line = appendQuoted(append(line, ' '), t.Text(key))
		line = appendQuoted(append(line, '='), t.Text(value))
	}
	return vm.String(string(line))
}

func appendAge(line []byte, label string, millis int64) []byte {
	line = append(appendQuoted(line, label), '=')
	return append(strconv.AppendInt(line, millis, 10), "ms"...)
}

func appendQuoted(line []byte, text string) []byte {
	if strings.Contains(text, " ") {
		text = `"` + text + `"`
	}
	return append(line, text...)
}

// appendLocation turns a position such as MainApp.run(app.z:4) into fields.
func appendLocation(line []byte, position string) []byte {
	within, place, _ := strings.Cut(strings.TrimSuffix(position, ")"), "(")
	colon := strings.LastIndexByte(place, ':')
	if colon < 0 {
		return line
	}
	for _, part := range [...]string{" location=", within, " file=", place[:colon], " line=", place[colon+1:]} {
		line = append(line, part...)
	}
	return line
}
