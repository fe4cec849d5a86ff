package text

import (
	"regexp"
	"unicode/utf8"
)

// NameCharacter is the pattern of one character of a broker's or a topic's name.
const NameCharacter = `[\pL\d_.%|@-]`

// A count in this pattern would take megabytes to compile, as every command starts.
var brokerName = regexp.MustCompile(`^` + NameCharacter + `+$`)

// IsBrokerName reports whether a broker could have that name.
func IsBrokerName(name string) bool {
	return utf8.RuneCountInString(name) <= 127 && brokerName.MatchString(name)
}
