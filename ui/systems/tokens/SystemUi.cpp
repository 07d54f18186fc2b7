#include "ui/systems/tokens/SystemUi.h"

#include "core/base/Text.h"
#include "core/systems/tokens/Wording.h"
#include "ui/systems/tokens/TokenPanel.h"

namespace warledger::tokens {
namespace {

std::vector<ForcesColumn<BattleTroop>> worthColumn() {
    return {
        {{.title = Text::tr("Worth"),
          .tip = Text::tr("What one of them counts for: militia 0.5, a soldier 1, a veteran 2"),
          .alignment = Qt::AlignRight},
         [](const BattleTroop& troop) { return SheetCell{.text = toText(troop.stats.worth), .tone = Tone::Muted}; }}};
}

std::vector<ForcesColumn<BattleHero>> engagementColumn() {
    const auto cell = [](const BattleHero& hero) { return SheetCell{.value = static_cast<int>(hero.engagement)}; };
    const auto choices = [](const BattleSetup& setup) {
        const auto& rules = setup.houseRules.get<TokenRules>();
        std::vector<SheetCell> cells;
        for (const Engagement level : rules.engagements())
            cells.push_back({.text = rules.level(level).name,
                             .value = static_cast<int>(level),
                             .tip = engagementEffect(level, rules)});
        return cells;
    };
    const auto edit = [](BattleHero& hero, const QVariant& value) {
        hero.engagement = value.toString().isEmpty() ? Engagement::Engaged : static_cast<Engagement>(value.toInt());
        return Status();
    };
    return {{{.title = Text::tr("Engagement"),
              .tip = Text::tr("Where each starts. It can change every round."),
              .editable = true},
             cell,
             Text::tr("Change engagement"),
             edit,
             choices}};
}

class TokenUi : public SystemUi {
public:
    TokenUi() {
        troopColumns = worthColumn();
        heroColumns = engagementColumn();
        footHeight = 300;
    }

    SideRules* makeSideRules(Plan& plan, Side side) const override { return tokens::makeSideRules(plan, side); }
    BattlePanel* makePanel(BattleSession& session, QWidget* parent) const override {
        return new TokenPanel(session, parent);
    }
    bool paintSide(Canvas& canvas, QRectF box, const PlayersBattle& view, Side side, const Transition& transition,
                   bool compact) const override {
        tokens::paintSide(canvas, box, *view, side, transition, compact);
        return true;
    }
    void paintChoice(Canvas& canvas, QRectF box, const PlayersBattle& view) const override {
        paintEngagement(canvas, box, *view);
    }
};

} // namespace

const SystemUi& systemUi() {
    static const TokenUi part;
    return part;
}

} // namespace warledger::tokens
