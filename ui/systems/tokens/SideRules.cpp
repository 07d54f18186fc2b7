#include "ui/setup/SideRules.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/systems/tokens/Deal.h"
#include "core/systems/tokens/Wording.h"
#include "ui/setup/FormParts.h"
#include "ui/systems/tokens/SystemUi.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QSpinBox>

namespace warledger {

namespace {

/// General, deputy, morale, obstacle, homes and magic, and the tokens that they come to with their arithmetic.
class TokenSideRules : public SideRules {
    Q_DECLARE_TR_FUNCTIONS(TokenSideRules)

public:
    TokenSideRules(Plan& plan, Side side);

private:
    void showPlan();

    PlainLabel* addWorking(QFormLayout* form, const char* key, const QString& caption) const;

    QComboBox* m_general = makePost(&BattleSide::general, "general", tr("General"));
    QComboBox* m_deputy = makePost(&BattleSide::deputy, "deputy", tr("Deputy"));
    QSpinBox* m_morale = makeFigure(&BattleSide::morale, 0, limits::modifier, "morale", tr("Morale"));
    QSpinBox* m_magic = makeFigure(option(&TokenSide::magicRounds), 0, limits::rounds, "magic", tr("Rounds of magic"));
    QWidget* m_obstacle = makeField({"obstacle", tr("Defends an obstacle")}, tr("Change the set-up"));
    QWidget* m_homes = makeField({"homes", tr("Defends homes")}, tr("Change the set-up"));
    QCheckBox* m_overrule =
        named(new QCheckBox(tr("Overrule tokens")), sideKey("overrule", side()), tr("Overrule tokens"));
    QSpinBox* m_tokens = makeSpinBox(1, limits::tokens, sideKey("tokens", side()), tr("Tokens"));
    PlainLabel* m_strengthWorking;
    PlainLabel* m_tokenWorking;
    PlainLabel* m_rollWorking;
    PlainLabel* m_moraleWorking;
};

TokenSideRules::TokenSideRules(Plan& plan, Side side) : SideRules(tokens::id, plan, side) {
    onRefresh([this] { showPlan(); });

    m_magic->setSpecialValueText(tr("None"));

    auto* grid = new QGridLayout;
    grid->addWidget(makeCaption(tr("General"), m_general), 0, 0);
    grid->addWidget(m_general, 0, 1);
    grid->addWidget(makeCaption(tr("Deputy"), m_deputy), 0, 2);
    grid->addWidget(m_deputy, 0, 3);
    grid->addWidget(makeCaption(tr("Morale"), m_morale), 1, 0);
    grid->addWidget(m_morale, 1, 1);
    grid->addWidget(makeCaption(tr("Magic"), m_magic), 1, 2);
    grid->addWidget(m_magic, 1, 3);
    grid->addWidget(m_obstacle, 2, 0, 1, 2);
    grid->addWidget(m_homes, 2, 2, 1, 2);
    grid->addWidget(m_overrule, 3, 0, 1, 2);
    grid->addWidget(m_tokens, 3, 2, 1, 2);
    grid->setColumnStretch(1, 1);
    grid->setColumnStretch(3, 1);

    auto* working = new QFormLayout;
    working->setVerticalSpacing(theme::em(0.15));
    m_strengthWorking = addWorking(working, "strengthWorking", tr("Strength"));
    m_tokenWorking = addWorking(working, "tokenWorking", tr("Tokens"));
    m_rollWorking = addWorking(working, "rollWorking", tr("Battle roll"));
    m_moraleWorking = addWorking(working, "moraleWorking", tr("Morale"));

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(grid);
    column->addWidget(errorLine());
    column->addLayout(working);

    connect(m_overrule, &QCheckBox::clicked, this, [this](bool on) {
        change(tr("Overrule the tokens"), m_tokens, [&](BattleSide& changed) {
            changed.options.edit<TokenSide>().tokens = on ? std::optional(m_tokens->value()) : std::nullopt;
        });
    });
    connect(m_tokens, &QSpinBox::valueChanged, this, [this](int tokens) {
        change(tr("Overrule the tokens"), m_tokens,
               [&](BattleSide& changed) { changed.options.edit<TokenSide>().tokens = tokens; });
    });
}

PlainLabel* TokenSideRules::addWorking(QFormLayout* form, const char* key, const QString& caption) const {
    auto* line = new PlainLabel({}, TextRole::Small);
    line->setObjectName(sideKey(key, side()));
    line->setWordWrap(true);
    auto* title = new PlainLabel(caption, TextRole::Small, Tone::Muted);
    for (PlainLabel* text : {title, line})
        text->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    form->addRow(title, line);
    return line;
}

void TokenSideRules::showPlan() {
    const TokenDeal deal = dealTokens(plan().setup());
    const auto& own = ours().options.get<TokenSide>();
    const auto& rules = plan().setup().houseRules.get<TokenRules>();
    m_obstacle->setToolTip(fill(tr("%1 to the foe's battle roll, and %2 morale."), signedText(-rules.obstaclePenalty),
                                signedText(rules.obstacleMorale)));
    m_homes->setToolTip(fill(tr("%1 morale."), signedText(rules.homesMorale)));
    m_magic->setToolTip(
        fill(tr("Serious magic support: %1 to the battle roll for this many rounds."), signedText(rules.magicBonus)));
    const int tokens = deal.tokens[side()];
    setFigure(tokens == 1 ? tr("1 token") : fill(tr("%1 tokens"), tokens));
    showPost(m_general, ours().general, tr("Nobody"));
    showPost(m_deputy, ours().deputy, tr("Nobody"));
    showValue(m_morale, ours().morale);
    showValue(m_magic, own.magicRounds);
    m_magic->setSuffix(own.magicRounds == 1 ? tr(" round") : tr(" rounds"));

    m_overrule->setChecked(own.tokens.has_value());
    m_tokens->setVisible(own.tokens.has_value());
    showValue(m_tokens, tokens);

    const Itemised& bonus = deal.battleBonus[side()];
    const Itemised& morale = deal.morale[side()];
    const QString& dealt = deal.tokenWorking[side()];
    m_strengthWorking->setText(deal.strengthWorking[side()]);
    m_tokenWorking->setText(own.tokens ? fill(tr("%1, by your ruling. By the rule: %2"), tokens, dealt) : dealt);
    m_rollWorking->setText(bonus.terms.empty() ? fill(tr("%1, with no adjustment"), rules.battleDice.toString())
                                               : fill(tr("%1 %2: %3"), rules.battleDice.toString(),
                                                      signedText(bonus.total), termsText(bonus, deal.modifierLabels)));
    m_moraleWorking->setText(
        morale.terms.size() > 1 ? fill(tr("%1 before losses: %2"), morale.total, termsText(morale, deal.modifierLabels))
                                : fill(tr("%1 before losses"), morale.total));
}

} // namespace

SideRules* tokens::makeSideRules(Plan& plan, Side side) {
    return new TokenSideRules(plan, side);
}

} // namespace warledger
