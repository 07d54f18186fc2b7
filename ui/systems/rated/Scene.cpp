// A rated battle on the player screen: each side's sum as far as the players may know it, its die, and what befell it.

#include "core/base/Text.h"
#include "core/systems/rated/View.h"
#include "core/view/Words.h"
#include "ui/players/SystemScene.h"
#include "ui/systems/rated/SystemUi.h"

namespace warledger::rated {
namespace {

void paintTerms(Canvas& canvas, QRectF box, const RatedSideView& side) {
    constexpr double pitch = 46;
    std::vector<std::pair<QString, QString>> lines;
    for (const Figure& term : side.terms)
        lines.emplace_back(term.text(), term.label);
    if (!side.termsAreAll)
        lines.emplace_back("?", side.terms.empty() ? Text::tr("its rating is unknown")
                                                   : Text::tr("what depends on the foe"));
    if (const auto most = static_cast<std::size_t>(std::max(1.0, box.height() / pitch)); lines.size() > most) {
        lines[most - 1] = {{}, fill(Text::tr("and %1 more"), lines.size() - most + 1)};
        lines.resize(most);
    }
    for (const auto& [value, text] : lines) {
        QRectF row = cutTop(box, pitch);
        canvas.line(cutLeft(row, 130, 18), value, {38, stage::gold, true, Qt::AlignRight});
        canvas.line(row, text, {38});
    }
}

void paintDie(Canvas& canvas, QRectF box, const RatedSideView& side, const QColor& colour, bool won) {
    canvas.plate(box, stage::panel, won ? stage::gold : colour);
    box = inset(box, 28, 8);
    const QString figure = side.total         ? figureText(*side.total)
                           : side.roll        ? toText(*side.roll)
                           : side.termsAreAll ? signedText(side.bonus())
                                              : QString("d100");
    canvas.line(cutRight(box, box.width() * 0.45), figure,
                {120, side.roll ? stage::gold : stage::bright, true, Qt::AlignRight});
    const QString caption = side.total         ? fill(Text::tr("Rolled %1, for a total of"), side.roll.value_or(0))
                            : side.roll        ? Text::tr("Rolled")
                            : side.termsAreAll ? Text::tr("Adds to its d100")
                                               : Text::tr("To roll");
    if (side.tactic)
        canvas.line(cutTop(box, box.height() / 2), dotted({capitalised(label(*side.tactic)), side.clash}),
                    {44, stage::gold, true});
    canvas.line(box, caption, {40});
}

class RatedScene : public SystemScene {
public:
    void paintSide(Canvas& canvas, QRectF box, const BattleView& view, Side side, const Transition& /*transition*/,
                   bool compact) const override {
        const RatedSideView& own = ratedView(view).sides[side];
        paintDie(canvas, cutTop(box, std::min(150.0, box.height()), 16), own, canvas.legible(view.sides[side].colour),
                 ratedView(view).winner == side);
        if (compact)
            return;
        if (!own.share && !view.ending)
            return paintTerms(canvas, box, own);
        canvas.plate(box, stage::panel);
        box = inset(box, 24, 14);
        if (view.ending)
            canvas.paragraph(cutBottom(box, box.height() / 2), lossesOf(view.sides[side]), {48, stage::bright, true});
        canvas.paragraph(box, capitalised(lotText(own)), {48, own.share > 0 ? stage::blood : stage::green, true});
    }

    QString cue(const BattleView& view) const override {
        switch (view.phase) {
        case RatedPhase::Exploits: return Text::tr("What have you done to tip the scales?");
        case RatedPhase::Roll: return Text::tr("The armies clash");
        case RatedPhase::Mercy: return Text::tr("Will the victor show mercy?");
        default: return {};
        }
    }

    double footHeight() const override { return 250; }
    bool lingersOn(Phase phase) const override { return phase == RatedPhase::Roll; }
    bool asksPlayers(const BattleView& view) const override { return view.phase == RatedPhase::Tactics; }

    void paintChoice(Canvas& canvas, QRectF box, const BattleView& /*view*/) const override {
        canvas.line(cutTop(box, 70, 8), Text::tr("Pick a tactic, in secret"),
                    {56, stage::gold, true, Qt::AlignHCenter});
        const std::vector<Tactic> all = allOf<Tactic>();
        const auto lines = static_cast<double>(all.size() + 1);
        const double height = box.height() / lines;
        const double width = box.width() / lines;
        QRectF heads = cutTop(box, height);
        canvas.line(cutLeft(heads, width), Text::tr("Yours, against…"), {30, stage::muted});
        for (const Tactic own : all) {
            canvas.line(cutLeft(heads, width), capitalised(label(own)), {36, stage::muted, true, Qt::AlignHCenter});
            QRectF row = cutTop(box, height);
            canvas.plate(inset(row, 0, 3), stage::panel);
            canvas.line(inset(cutLeft(row, width), 14, 0),
                        fill("%1 %2", static_cast<int>(own) + 1, capitalised(label(own))), {36, stage::bright, true});
            for (const Tactic foe : all) {
                const std::optional<Clash> clash = clashOf(own, foe);
                const int good = clash ? clash->toRoll - clash->toLosses : 0;
                canvas.line(cutLeft(row, width), clash ? clashText(*clash) : Text::tr("no battle"),
                            {32,
                             good > 0   ? stage::green
                             : good < 0 ? stage::blood
                                        : stage::muted,
                             false, Qt::AlignHCenter});
            }
        }
    }

    QStringList timelineNames(const BattleView& view) const override {
        QStringList names;
        for (const RatedSideView& side : ratedView(view).sides) {
            for (const Figure& term : side.terms)
                names << term.label;
        }
        return names;
    }
};

} // namespace

const SystemScene& scene() {
    static const RatedScene part;
    return part;
}

} // namespace warledger::rated
