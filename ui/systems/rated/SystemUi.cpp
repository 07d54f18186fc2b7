#include "ui/systems/rated/SystemUi.h"

#include "core/systems/rated/Wording.h"
#include "ui/players/Canvas.h"
#include "ui/widgets/Inputs.h"

namespace warledger::rated {
namespace {

ForcesColumn<BattleTroop> hdColumn() {
    return {{.title = Text::tr("HD"),
             .tip = Text::tr("Hit dice. The roster keeps what you type."),
             .alignment = Qt::AlignRight,
             .editable = true},
            [](const BattleTroop& troop) {
                return SheetCell{.text = toText(troop.stats.creature().hd), .isDefault = !troop.stats.hd};
            },
            Text::tr("Change hit dice"),
            [](BattleTroop& troop, const QVariant& value) {
                return readDecimal(value.toString(), Text::tr("HD")).map([&](std::optional<Decimal> hd) {
                    troop.stats.hd = hd;
                });
            }};
}

ForcesColumn<BattleTroop> traitsColumn() {
    const auto cell = [](const BattleTroop& troop) {
        const std::vector<Trait> traits = traitsOf(troop.stats);
        const QString text = traitsText(traits);
        // A long list would leave no room for the line's name.
        constexpr std::size_t mostShown = 2;
        return SheetCell{.text = traits.empty() ? Text::tr("none")
                                 : traits.size() <= mostShown
                                     ? text
                                     : fill(Text::tr("%1, %2 more"), label(traits.front()), traits.size() - 1),
                         .isDefault = !troop.stats.options.get<RatedTroop>().traits,
                         .value = text,
                         .tip = text};
    };
    const auto edit = [](BattleTroop& troop, const QVariant& value) {
        const QString text = value.toString().trimmed();
        return readTraits(text).map([&](const std::vector<Trait>& traits) {
            troop.stats.options.edit<RatedTroop>().traits = text.isEmpty() ? std::nullopt : std::optional(traits);
        });
    };
    return {{.title = Text::tr("Traits"),
             .tip = fill(Text::tr("Any of: %1. Special is for monsters with two or more special abilities. Left empty, "
                                  "they are guessed from the line's kind. The roster keeps what you type."),
                         traitsText(allOf<Trait>())),
             .editable = true},
            cell,
            Text::tr("Change traits"),
            edit};
}

class RatedUi : public SystemUi {
public:
    RatedUi() {
        troopColumns = {hdColumn(), traitsColumn()};
        heroColumns = {{{Text::tr("Level"),
                         Text::tr("In any class: the higher of the fighter and caster levels. From level 9, or that of "
                                  "your house rules, a hero "
                                  "counts as a champion."),
                         Qt::AlignRight},
                        [](const BattleHero& hero) { return SheetCell{toText(levelOf(hero.stats)), Tone::Muted}; }}};
        timelineEms = 8;
    }

    SideRules* makeSideRules(Plan& plan, Side side) const override { return rated::makeSideRules(plan, side); }
    BattlePanel* makePanel(BattleSession& session, QWidget* parent) const override {
        return rated::makePanel(session, parent);
    }

    void paintChoice(Canvas& canvas, QRectF box, const PlayersBattle& view) const override {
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
                const std::optional<Clash> clash = view->houseRules.get<RatedRules>().clashOf(own, foe);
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
};

} // namespace

const SystemUi& systemUi() {
    static const RatedUi part;
    return part;
}

} // namespace warledger::rated
