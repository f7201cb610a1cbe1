"""Histograms as inline SVG."""

from roomwright.sheet.parts import Fields
from roomwright.surveying.wording import number, share

_WIDTH, _HEIGHT, _FOOT, _HEAD = 300, 130, 20, 16


def histogram_svg(spread: Fields) -> str:
    """A figure's bars, with the median's in a colour of its own. Only numbers go into it."""
    bars = spread["histogram"]
    total, tallest = sum(bar["floors"] for bar in bars), max(bar["floors"] for bar in bars)
    pitch, base = _WIDTH / len(bars), _HEIGHT - _FOOT
    label_every = -(-len(bars) // 6) if len(bars) > 12 or bars[-1]["to"] > 99 else 1
    parts = [f'<line x1="0" x2="{_WIDTH}" y1="{base}" y2="{base}"/>']
    peak = next(bar for bar in bars if bar["floors"] == tallest)
    for index, bar in enumerate(bars):
        height = max((base - _HEAD) * bar["floors"] / tallest, 1 if bar["floors"] else 0)
        left, single = index * pitch, bar["from"] == bar["to"]
        span = number(bar["from"]) + ("" if single else f" to {number(bar['to'])}")
        style = "median" if bar["from"] <= spread["median"] <= bar["to"] else "bar"
        parts.append(
            f'<rect class="{style}" x="{left + 1:.1f}" y="{base - height:.1f}" '
            f'width="{pitch - 2:.1f}" height="{height:.1f}">'
            f"<title>{span}: {bar['floors']:,} of {total:,} floors</title></rect>"
        )
        if index % label_every == 0:
            parts.append(_text(left + pitch / 2 * single, _HEIGHT - 5, number(bar["from"])))
        if bar is peak:
            part = share(tallest, total).replace("<", "&lt;")
            parts.append(_text(left + pitch / 2, base - height - 4, part))
    box = f"-16 0 {_WIDTH + 32} {_HEIGHT}"
    label = f"From {number(spread['min'])} to {number(spread['max'])}"
    return f'<svg viewBox="{box}" role="img" aria-label="{label}">{"".join(parts)}</svg>'


def _text(x: float, y: float, text: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}">{text}</text>'
