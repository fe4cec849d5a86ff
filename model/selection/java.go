package selection

import (
	"cmp"
	"unicode/utf16"
	"unicode/utf8"
)

// abs is Math.abs, which leaves MinInt32 negative.
func abs(x int32) int32 {
	if x < 0 {
		return -x
	}
	return x
}

// hashCode is String.hashCode, which runs over UTF-16 code units.
func hashCode(s string) int32 {
	var hash int32
	for _, r := range s {
		first, second := codeUnits(r)
		hash = 31*hash + first
		if second != 0 {
			hash = 31*hash + second
		}
	}
	return hash
}

// compareStrings is String.compareTo. It differs from Go's order in putting
// characters past U+FFFF before U+E000.
func compareStrings(a, b string) int {
	for a != "" && b != "" {
		x, xSize := utf8.DecodeRuneInString(a)
		y, ySize := utf8.DecodeRuneInString(b)
		if x != y {
			xFirst, xSecond := codeUnits(x)
			yFirst, ySecond := codeUnits(y)
			return cmp.Or(cmp.Compare(xFirst, yFirst), cmp.Compare(xSecond, ySecond))
		}
		a, b = a[xSize:], b[ySize:]
	}
	return cmp.Compare(len(a), len(b))
}

// codeUnits returns a character in UTF-16. second is 0 if one unit holds it.
func codeUnits(r rune) (first, second int32) {
	if utf16.RuneLen(r) == 2 {
		return utf16.EncodeRune(r)
	}
	return r, 0
}
