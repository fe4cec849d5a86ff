// Package chart draws figures in one theme with gonum/plot, as PNG and SVG.
//
// A Figure is a grid of Panels whose axes line up, and a panel is a pile of
// layers. Legends stand above the data, never on it. Any text may be a user's:
// it is made plain, fitted to its room, and drawn even if it is Chinese.
package chart

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Figure is one picture. Drawing does not change it.
type Figure struct {
	Title, Subtitle string
	// Notes are small print under the subtitle.
	Notes []string
	Tiles []Tile
	// Legend is for keys that all panels share.
	Legend []Key
	// Panels fill rows of Columns, which is 1 if unset.
	Panels  []Panel
	Columns int
	// Width is 860 points if unset.
	Width vg.Length
}

// Panel is one pair of axes.
type Panel struct {
	Title  string
	Legend []Key
	// Height is that of the data's area, and 200 points if unset.
	Height vg.Length
	X, Y   Axis
	// Layers are drawn in order. Any of gonum's plotters may be one.
	Layers []plot.Plotter
}

const (
	margin     vg.Length = 22
	lineHeight vg.Length = 17
	panelGap   vg.Length = 14
)

// layout holds positions as distances from the top left corner.
type layout struct {
	width, height                    vg.Length
	subtitle                         []string
	subtitleTop, tilesTop, legendTop vg.Length
	panels                           []placed
}

type placed struct {
	Panel
	// The heading starts at top, and the data at dataTop. Left of the data,
	// from edge, are the labels of the Y axis.
	edge, left, right, top, dataTop vg.Length
}

func (f *Figure) layOut() layout {
	l := layout{width: f.Width}
	if l.width == 0 {
		l.width = 860
	}
	inner, y := l.width-2*margin, margin
	if f.Title != "" {
		y += 24
	}
	for _, text := range append([]string{f.Subtitle}, f.Notes...) {
		if text != "" {
			l.subtitle = append(l.subtitle, subtitleStyle.wrap(text, inner, 4)...)
		}
	}
	l.subtitleTop = y
	l.tilesTop = y + lineHeight*vg.Length(len(l.subtitle))
	if y = l.tilesTop + tilesHeight(f.Tiles); len(f.Tiles) > 0 {
		y += 6
	}
	l.legendTop = y + 4
	if len(f.Legend) > 0 {
		y += 4 + legendHeight(f.Legend, 0, inner)
	}

	columns := max(f.Columns, 1)
	cell := (inner + 2*panelGap) / vg.Length(columns)
	gutters := make([]vg.Length, columns)
	for i, p := range f.Panels {
		p = p.resolve(cell)
		l.panels = append(l.panels, placed{Panel: p})
		gutters[i%columns] = max(gutters[i%columns], p.gutter())
	}
	for first := 0; first < len(l.panels); first += columns {
		row := l.panels[first:min(first+columns, len(l.panels))]
		var above, rest vg.Length
		for i := range row {
			p := &row[i]
			p.edge, p.top = margin+cell*vg.Length(i), y+panelGap
			p.left, p.right = p.edge+gutters[i], p.edge+cell-2*panelGap-8
			above, rest = max(above, p.headingHeight()+p.topLabelsHeight()), max(rest, p.Height+p.footHeight())
		}
		for i := range row {
			row[i].dataTop = y + panelGap + above
		}
		y += panelGap + above + rest
	}
	l.height = vg.Length(math.Ceil(float64(y + margin - 6)))
	return l
}

func (p Panel) resolve(width vg.Length) Panel {
	if p.Height == 0 {
		p.Height = 200
	}
	x, y := noExtent(), noExtent()
	for _, layer := range p.Layers {
		switch layer := layer.(type) {
		case extender:
			layer.extend(&x, &y)
		case plot.DataRanger:
			xMin, xMax, yMin, yMax := layer.DataRange()
			x.add(xMin, xMax)
			y.add(yMin, yMax)
		}
	}
	p.X, p.Y = p.X.resolve(x, float64(width/80)), p.Y.resolve(y, float64(p.Height/28))
	return p
}

func (p *Panel) gutter() vg.Length {
	if p.Y.Label == "" {
		return p.Y.labelWidth() + 8
	}
	return p.Y.labelWidth() + 8 + lineHeight + 3
}

func (p *Panel) footHeight() vg.Length {
	if p.X.Top {
		return 0
	}
	if p.X.Label == "" {
		return lineHeight + 3
	}
	return 2*lineHeight + 3
}

func (p *placed) heading() string { return headingStyle.Fit(p.Title, p.right-p.left) }

// legendIndent lets the legend share the title's line.
func (p *placed) legendIndent() vg.Length {
	if p.Title == "" {
		return 0
	}
	return headingStyle.Width(p.heading()) + 20
}

func (p *placed) headingHeight() vg.Length {
	if p.Title == "" && len(p.Legend) == 0 {
		return 0
	}
	return legendHeight(p.Legend, p.legendIndent(), p.right-p.left) + 5
}

func (f *Figure) draw(canvas vg.Canvas, l layout) {
	c := draw.NewCanvas(canvas, l.width, l.height)
	Fill(c, White, c.Rectangle)
	inner := l.width - 2*margin
	titleStyle.Draw(c, vg.Point{X: margin, Y: l.height - margin - 8}, Left, titleStyle.Fit(f.Title, inner))
	for i, line := range l.subtitle {
		y := l.height - l.subtitleTop - lineHeight*(vg.Length(i)+0.5)
		subtitleStyle.Draw(c, vg.Point{X: margin, Y: y}, Left, line)
	}
	drawTiles(c, f.Tiles, vg.Point{X: margin, Y: l.height - l.tilesTop}, inner)
	drawLegend(c, f.Legend, vg.Point{X: margin, Y: l.height - l.legendTop}, 0, inner)
	for _, p := range l.panels {
		corner := vg.Point{X: p.left, Y: l.height - p.top}
		headingStyle.Draw(c, vg.Point{X: corner.X, Y: corner.Y - lineHeight/2}, Left, p.heading())
		drawLegend(c, p.Legend, corner, p.legendIndent(), p.right-p.left)
		top := l.height - p.dataTop
		p.draw(draw.Canvas{Canvas: canvas, Rectangle: Box(p.left, top-p.Height, p.right, top)})
	}
}

func (p *placed) draw(c draw.Canvas) {
	axes := plot.New()
	p.X.applyTo(&axes.X)
	p.Y.applyTo(&axes.Y)
	p.drawY(c, axes)
	p.drawX(c, axes)
	for _, layer := range p.Layers {
		layer.Plot(c, axes)
	}
}

func (p *placed) drawY(c draw.Canvas, axes *plot.Plot) {
	last := vg.Length(math.Inf(1))
	for _, t := range p.Y.Ticks {
		y := c.Y(axes.Y.Norm(t.Value))
		if p.Y.grid {
			c.StrokeLine2(draw.LineStyle{Color: grid, Width: 0.7}, c.Min.X, y, c.Max.X, y)
		}
		if t.Label != "" && math.Abs(float64(y-last)) >= float64(TickStyle.Size) {
			TickStyle.Draw(c, vg.Point{X: c.Min.X - 7, Y: y}, Right, TickStyle.Fit(t.Label, p.Y.widestLabel()))
			last = y
		}
	}
	c.Push()
	c.Translate(vg.Point{X: max(p.edge+6, c.Min.X-p.gutter()+6), Y: c.Center().Y})
	c.Rotate(math.Pi / 2)
	TickStyle.Draw(c, vg.Point{}, Center, TickStyle.Fit(p.Y.Label, p.Height+2*lineHeight))
	c.Pop()
}

// topLabel returns the lines of a name that stands above the data.
func (p *placed) topLabel(t plot.Tick) []string {
	return TickStyle.wrap(t.Label, (p.right-p.left)/vg.Length(len(p.X.Ticks))-4, 5)
}

const topLineHeight vg.Length = 13

func (p *placed) topLabelsHeight() (height vg.Length) {
	for _, t := range p.X.Ticks {
		if p.X.Top {
			height = max(height, topLineHeight*vg.Length(len(p.topLabel(t)))+4)
		}
	}
	return height
}

func (p *placed) drawTopLabels(c draw.Canvas, axes *plot.Plot) {
	for _, t := range p.X.Ticks {
		lines := p.topLabel(t)
		for i, line := range lines {
			y := c.Max.Y + 2 + topLineHeight*(vg.Length(len(lines)-i)-0.5)
			TickStyle.Draw(c, vg.Point{X: c.X(axes.X.Norm(t.Value)), Y: y}, Center, line)
		}
	}
}

func (p *placed) drawX(c draw.Canvas, axes *plot.Plot) {
	if p.X.Top {
		p.drawTopLabels(c, axes)
		return
	}
	rule := draw.LineStyle{Color: Faint, Width: 0.8}
	c.StrokeLine2(rule, c.Min.X, c.Min.Y, c.Max.X, c.Min.Y)
	// A label may be shortened to its own room, but not below what tells names
	// apart. Past that, only every nth is drawn.
	room := c.Size().X / vg.Length(max(len(p.X.Ticks), 1))
	free := vg.Length(math.Inf(-1))
	for _, t := range p.X.Ticks {
		x, label := c.X(axes.X.Norm(t.Value)), TickStyle.Fit(t.Label, max(room-8, 80))
		if half := TickStyle.Width(label) / 2; x-half >= free {
			c.StrokeLine2(rule, x, c.Min.Y, x, c.Min.Y-3.5)
			TickStyle.Draw(c, vg.Point{X: x, Y: c.Min.Y - 12}, Center, label)
			free = x + half + 6
		}
	}
	TickStyle.Draw(c, vg.Point{X: c.Center().X, Y: c.Min.Y - 12 - lineHeight}, Center, TickStyle.Fit(p.X.Label, c.Size().X))
}
