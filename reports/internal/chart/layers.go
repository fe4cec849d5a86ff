package chart

import (
	"image"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// extender is a layer that the axes should hold.
type extender interface{ extend(x, y *extent) }

// Box returns the rectangle between two corners, in either order.
func Box(x0, y0, x1, y1 vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: min(x0, x1), Y: min(y0, y1)}, Max: vg.Point{X: max(x0, x1), Y: max(y0, y1)}}
}

// Fill paints a rectangle.
func Fill(c vg.Canvas, paint color.NRGBA, r vg.Rectangle) {
	c.SetColor(paint)
	c.Fill(r.Path())
}

// Disc paints a circle.
func Disc(c draw.Canvas, paint color.NRGBA, at vg.Point, radius vg.Length) {
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: paint, Radius: radius, Shape: draw.CircleGlyph{}}, at)
}

func lineStyle(paint color.NRGBA, width vg.Length, dashed bool) draw.LineStyle {
	style := draw.LineStyle{Color: paint, Width: width}
	if width == 0 {
		style.Width = 1.7
	}
	if dashed {
		style.Dashes = []vg.Length{4, 3}
	}
	return style
}

// stretches returns the points of a curve, broken where a value is not finite.
func stretches(c draw.Canvas, p *plot.Plot, xs, ys []float64) [][]vg.Point {
	toX, toY := p.Transforms(&c)
	var all [][]vg.Point
	broken := true
	for i, y := range ys {
		if !finite(y) || !finite(xs[i]) {
			broken = true
			continue
		}
		if broken {
			all, broken = append(all, nil), false
		}
		all[len(all)-1] = append(all[len(all)-1], vg.Point{X: toX(xs[i]), Y: toY(y)})
	}
	return all
}

// Line is a curve. It has a gap where Y is NaN, and a dot for a lone point.
type Line struct {
	X, Y   []float64
	Color  color.NRGBA
	Width  vg.Length
	Dashed bool
}

func (l Line) extend(x, y *extent) { x.add(l.X...); y.add(l.Y...) }

// Plot implements plot.Plotter.
func (l Line) Plot(c draw.Canvas, p *plot.Plot) {
	style := lineStyle(l.Color, l.Width, l.Dashed)
	for _, points := range stretches(c, p, l.X, l.Y) {
		if len(points) == 1 && c.Contains(points[0]) {
			Disc(c, l.Color, points[0], style.Width)
		}
		c.StrokeLines(style, c.ClipLinesXY(points)...)
	}
}

// Band fills between two curves, or down to 0 if Low is nil. Give it a faded
// colour to show an interval around a line.
type Band struct {
	X, Low, High []float64
	Color        color.NRGBA
}

func (b Band) extend(x, y *extent) { x.add(b.X...); y.add(b.Low...); y.add(b.High...) }

// Plot implements plot.Plotter.
func (b Band) Plot(c draw.Canvas, p *plot.Plot) {
	low, high := make([]float64, len(b.High)), slices.Clone(b.High)
	copy(low, b.Low)
	for i := range high {
		if sum := low[i] + high[i]; !finite(sum) {
			low[i], high[i] = sum, sum
		}
	}
	floors := stretches(c, p, b.X, low)
	for i, top := range stretches(c, p, b.X, high) {
		slices.Reverse(floors[i])
		c.FillPolygon(b.Color, c.ClipPolygonXY(append(top, floors[i]...)))
	}
}

// Rect is a rectangle in the axes' units. A side may be infinite.
type Rect struct {
	X0, X1, Y0, Y1 float64
	Color          color.NRGBA
}

// Rects are bars, spans or cells. Each is cut to the panel, and unless it is
// empty drawn wide enough to see.
type Rects []Rect

func (rs Rects) extend(x, y *extent) {
	for _, r := range rs {
		x.add(r.X0, r.X1)
		y.add(r.Y0, r.Y1)
	}
}

// Plot implements plot.Plotter.
func (rs Rects) Plot(c draw.Canvas, p *plot.Plot) {
	toX := func(v float64) vg.Length { return c.X(p.X.Norm(min(max(v, p.X.Min), p.X.Max))) }
	toY := func(v float64) vg.Length { return c.Y(p.Y.Norm(min(max(v, p.Y.Min), p.Y.Max))) }
	// One path for each stretch of one colour leaves no seams between
	// neighbours, and is far quicker to draw.
	var path vg.Path
	for i, r := range rs {
		if box := Box(toX(r.X0), toY(r.Y0), toX(r.X1), toY(r.Y1)); box.Size().X > 0 && box.Size().Y > 0 {
			box.Max = vg.Point{X: max(box.Max.X, box.Min.X+0.6), Y: max(box.Max.Y, box.Min.Y+0.6)}
			path = append(path, box.Path()...)
		}
		if len(path) > 0 && (i == len(rs)-1 || rs[i+1].Color != r.Color) {
			c.SetColor(r.Color)
			c.Fill(path)
			path = nil
		}
	}
}

// Heat is a grid of cells that fills its panel, with row 0 on top. A value from
// 0 to Max takes a colour of Ramp, and NaN leaves the cell blank.
type Heat struct {
	Values [][]float64
	Max    float64
}

// Plot implements plot.Plotter.
func (h Heat) Plot(c draw.Canvas, _ *plot.Plot) {
	if len(h.Values) == 0 || len(h.Values[0]) == 0 {
		return
	}
	rows := h.joinedRows()
	img := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, v := range row {
			if finite(v) {
				img.SetNRGBA(x, y, Ramp(v/max(h.Max, 1e-300)))
			}
		}
	}
	c.DrawImage(c.Rectangle, img)
}

// mostHeatRows is about the pixels of the highest panel.
const mostHeatRows = 1024

// joinedRows gives rows that would share a pixel their greatest value, so that a
// hot one still shows and drawing costs no more than the picture's size.
func (h Heat) joinedRows() [][]float64 {
	if len(h.Values) <= mostHeatRows {
		return h.Values
	}
	joined := make([][]float64, mostHeatRows)
	for y, row := range h.Values {
		into := &joined[y*mostHeatRows/len(h.Values)]
		if *into == nil {
			*into = slices.Clone(row)
		}
		for x, v := range row {
			if old := (*into)[x]; v > old || !finite(old) {
				(*into)[x] = v
			}
		}
	}
	return joined
}

func rampImage() image.Image {
	const steps = 64
	img := image.NewNRGBA(image.Rect(0, 0, steps, 1))
	for x := range steps {
		img.SetNRGBA(x, 0, Ramp(float64(x)/(steps-1)))
	}
	return img
}

// Func is a layer that draws itself, with the panel's canvas and axes.
type Func func(c draw.Canvas, p *plot.Plot)

// Plot implements plot.Plotter.
func (f Func) Plot(c draw.Canvas, p *plot.Plot) { f(c, p) }
