package chart

import (
	"image/color"
	"math"
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// The colours of the theme. Those of data are Okabe and Ito's, which people
// with any common colour blindness can tell apart.
var (
	Ink   = rgb(0x1f2933)
	Muted = rgb(0x616e7c)
	Faint = rgb(0xb8c0c9)
	White = rgb(0xffffff)
	grid  = rgb(0xe6e9ed)

	Blue   = rgb(0x0072b2)
	Orange = rgb(0xe69f00)
	Green  = rgb(0x009e73)
	Pink   = rgb(0xcc79a7)
	Sky    = rgb(0x56b4e9)
	// Red is kept for what went wrong.
	Red = rgb(0xd55e00)

	// FaultShade lies behind the time for which a fault lasts.
	FaultShade = Fade(rgb(0x7b8794), 0.16)
)

var series = [...]color.NRGBA{Blue, Orange, Green, Pink, Sky, rgb(0x332288)}

// Colors is the number of series that Color can tell apart.
const Colors = len(series)

// Color returns the colour of the ith series. They repeat after Colors.
func Color(i int) color.NRGBA { return series[i%Colors] }

// Fade makes a colour see-through, with an opacity from 0 to 1.
func Fade(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(math.Round(255 * opacity))
	return c
}

// ramp darkens steadily, so it reads in grey as well.
var ramp = [...]color.NRGBA{rgb(0xf3f8d0), rgb(0xa5dcb6), rgb(0x41b6c4), rgb(0x2274b4), rgb(0x0c1f66)}

// Ramp returns the colour of a heat map at a level from 0 to 1.
func Ramp(level float64) color.NRGBA {
	at := min(max(level, 0), 1) * float64(len(ramp)-1)
	i := min(int(at), len(ramp)-2)
	mix := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + (float64(b)-float64(a))*(at-float64(i)))) }
	return color.NRGBA{R: mix(ramp[i].R, ramp[i+1].R), G: mix(ramp[i].G, ramp[i+1].G), B: mix(ramp[i].B, ramp[i+1].B), A: 255}
}
