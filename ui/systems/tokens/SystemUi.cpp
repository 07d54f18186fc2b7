#include "ui/systems/tokens/SystemUi.h"

#include "core/base/Text.h"
#include "core/systems/tokens/Wording.h"
#include "ui/systems/tokens/TokenPanel.h"

namespace warledger::tokens {
namespace {

class TokenUi : public SystemUi {
public:
    System system() const override { return id; }
    SideRules* makeSideRules(Plan& plan, Side side) const override { return tokens::makeSideRules(plan, side); }
    BattlePanel* makePanel(BattleSession& session, QWidget* parent) const override {
        return new TokenPanel(session, parent);
    }
    const SystemScene& scene() const override { return tokens::scene(); }
    bool hasShortWorking() const override { return true; }

    std::vector<ForcesColumn<BattleTroop>> troopColumns() const override {
        return {{{.title = Text::tr("Worth"), .alignment = Qt::AlignRight}, [](const BattleTroop& troop) {
                     return SheetCell{.text = toText(troop.stats.worth), .tone = Tone::Muted};
                 }}};
    }

    std::vector<ForcesColumn<BattleHero>> heroColumns() const override {
        const auto cell = [](const BattleHero& hero) {
            return SheetCell{.text = label(hero.engagement),
                             .value = static_cast<int>(hero.engagement),
                             .tip = engagementEffect(hero.engagement)};
        };
        const auto edit = [](BattleHero& hero, const QVariant& value) {
            hero.engagement = value.toString().isEmpty() ? Engagement::Engaged : static_cast<Engagement>(value.toInt());
            return Status();
        };
        return {{{.title = Text::tr("Engagement"),
                  .tip = Text::tr("Where each starts. It can change every round."),
                  .editable = true,
                  .choices = {label(Engagement::Reserves), label(Engagement::Engaged), label(Engagement::Thick)}},
                 cell,
                 Text::tr("Change engagement"),
                 edit}};
    }

    QString recoveryTally(const Battle& battle, const RollKey& key) const override {
        const SideState& side = tokenState(battle)->sides[key.side()];
        return fill(Text::tr("A d6 for each token lost: %1 of %2 recovered"), side.recovered, side.tokensLost());
    }
};

} // namespace

const SystemUi& systemUi() {
    static const TokenUi part;
    return part;
}

} // namespace warledger::tokens
