#include "ui/systems/rated/SystemUi.h"

#include "core/base/Text.h"
#include "core/systems/rated/Wording.h"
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
        // The whole list would leave no room for the line's name.
        constexpr int letters = 3;
        QStringList brief;
        for (const Trait trait : traits)
            brief << label(trait).left(letters);
        return SheetCell{.text = traits.empty()       ? Text::tr("none")
                                 : traits.size() == 1 ? text
                                                      : brief.join(' '),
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
    System system() const override { return id; }
    std::vector<ForcesColumn<BattleTroop>> troopColumns() const override { return {hdColumn(), traitsColumn()}; }
    std::vector<ForcesColumn<BattleHero>> heroColumns() const override {
        return {{{.title = Text::tr("Level"),
                  .tip = Text::tr("In any class: the higher of the fighter and caster levels. From level 9, a hero "
                                  "counts as a champion."),
                  .alignment = Qt::AlignRight},
                 [](const BattleHero& hero) {
                     return SheetCell{.text = toText(levelOf(hero.stats)), .tone = Tone::Muted};
                 }}};
    }
    SideRules* makeSideRules(Plan& plan, Side side) const override { return rated::makeSideRules(plan, side); }
    BattlePanel* makePanel(BattleSession& session, QWidget* parent) const override {
        return rated::makePanel(session, parent);
    }
    const SystemScene& scene() const override { return rated::scene(); }
};

} // namespace

const SystemUi& systemUi() {
    static const RatedUi part;
    return part;
}

} // namespace warledger::rated
