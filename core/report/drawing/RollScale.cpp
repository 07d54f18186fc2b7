#include "core/report/drawing/RollScale.h"

#include "core/base/Text.h"
#include "core/report/drawing/Sketch.h"

namespace warledger {

RollScale RollScale::of(Dice dice, std::optional<int> roll, const std::function<Band(int)>& bandOf) {
    RollScale scale{.roll = roll};
    for (int sum = dice.lowest(); sum <= dice.highest(); ++sum) {
        const Band band = bandOf(sum);
        if (scale.runs.empty() || scale.runs.back().band.meaning != band.meaning)
            scale.runs.push_back({sum, sum, band});
        scale.runs.back().last = sum;
    }
    return scale;
}

QString RollScale::description() const {
    QStringList parts;
    for (const Run& run : runs)
        parts << (run.first == run.last ? fill(Text::tr("%1 %2"), run.first, run.band.meaning)
                                        : fill(Text::tr("%1 to %2 %3"), run.first, run.last, run.band.meaning));
    return parts.join(", ");
}

void RollScale::paint(QPainter& painter, const Ink& ink, QRectF area) const {
    if (runs.empty())
        return;
    const Sketch sketch(painter, ink);
    const double em = ink.em();
    const int lowest = runs.front().first;
    const double pitch = area.width() / (runs.back().last - lowest + 1);
    const double tall = area.height() >= 2.5 * em ? area.height() - 1.25 * em : area.height();
    const bool isNarrow = pitch < 1.4 * em;
    const double gap = std::min(0.1 * em, 0.09 * pitch);
    const auto faces = [&](int first, int last) {
        return QRectF(area.left() + (first - lowest) * pitch + gap, area.top(), (last - first + 1) * pitch - 2 * gap,
                      tall);
    };
    const auto colourOf = [&](const Run& run) { return run.band.colour.isValid() ? run.band.colour : ink.muted; };
    for (const Run& run : runs) {
        const QRectF all = faces(run.first, run.last);
        if (!isNarrow)
            sketch.box(all, ink.tint(colourOf(run), ink.isDark() ? 0.3 : 0.16), {}, 0.3 * em);
        for (int sum = run.first; sum <= run.last; ++sum) {
            if (isNarrow)
                sketch.box(faces(sum, sum).adjusted(0, 0.35 * tall, 0, -0.35 * tall), colourOf(run), {}, 0.08 * em);
            else if (sum != roll)
                sketch.text(faces(sum, sum), toText(sum), Qt::AlignHCenter);
        }
        if (tall < area.height()) {
            // A word that is wider than its band runs inward from the end of the row.
            const Lettering small{colourOf(run), 0.88};
            const double width = widthOf(ink, run.band.meaning, small) + 2;
            const double left = std::max(area.left(), std::min(all.center().x() - width / 2, area.right() - width));
            sketch.text({left, all.bottom(), width, area.height() - tall}, run.band.meaning, Qt::AlignHCenter, small);
        }
    }
    for (const Run& run : runs) {
        if (!roll || *roll < run.first || *roll > run.last)
            continue;
        QRectF face = faces(*roll, *roll);
        if (isNarrow)
            face = {std::max(area.left() - tall / 4, face.center().x() - tall / 2), face.top(), tall, tall};
        sketch.box(face, colourOf(run), ink.background, isNarrow ? tall / 2 : 0.3 * em);
        sketch.text(face, toText(*roll), Qt::AlignHCenter, {ink.background, isNarrow ? 0.85 : 1, true});
    }
}

} // namespace warledger
