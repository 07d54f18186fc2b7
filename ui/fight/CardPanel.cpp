#include "ui/fight/CardPanel.h"

#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/SumView.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Panels.h"

#include <QBoxLayout>
#include <QCheckBox>

namespace warledger {

CardPanel::CardPanel(BattleSession& session, QWidget* parent)
    : BattlePanel(session, parent), m_cards(new QWidget), m_headline(new PlainLabel({}, TextRole::Heading)) {
    setObjectName("cardPanel");
    setFocusPolicy(Qt::ClickFocus);
    (new QVBoxLayout(this))->setContentsMargins({});
    layout()->addWidget(m_cards);
    auto* column = new QVBoxLayout(m_cards);
    column->setContentsMargins({});
    m_headline->setObjectName("verdict");
    m_headline->setWordWrap(true);
    column->addWidget(m_headline);
    auto* row = new QHBoxLayout;
    column->addLayout(row, 1);
    for (const Side side : bothSides)
        row->addWidget(makeCard(side), 1);
}

QWidget* CardPanel::makeCard(Side side) {
    SideCard& parts = m_sides[side];
    auto* card = new Card(sideName(battle(), side));
    card->setStripe(sideColour(battle(), side));
    card->addHeaderWidget(parts.figure = new PlainLabel({}, TextRole::Heading));
    QVBoxLayout* body = card->body();
    body->setSpacing(theme::em(0.25));
    body->addWidget(parts.note = makeNote());
    body->addLayout(parts.diceColumn = new QVBoxLayout);
    body->addWidget(parts.result = named(new PlainLabel({}, TextRole::Strong), fill("result.%1", +side), {}));
    parts.result->setWordWrap(true);
    body->addWidget(parts.working = makeNote());
    body->addWidget(parts.terms = new SumView(fill("terms.%1", +side), TextRole::Body));
    body->addLayout(parts.choiceColumn = new QVBoxLayout);
    parts.choiceColumn->setSpacing(0);
    body->addStretch();
    return card;
}

void CardPanel::refresh() {
    std::vector<PendingRoll> rolls = battle().pendingRolls();
    for (const Entry* entry : battle().entries()) {
        if (entry->awaited && entry->round == battle().round() && entry->phase == battle().phase())
            rolls.push_back(*entry->awaited);
    }
    // A die keeps its place when it has been typed.
    std::ranges::sort(rolls, {},
                      [](const PendingRoll& one) { return std::tuple(one.key.who, int{one.key.kind}, one.key.nth); });
    PerSide<Face> faces;
    for (const PendingRoll& roll : rolls) {
        Face& face = faces[roll.side];
        face.terms = face.dice.empty() ? linesOf(roll.bonus, battle().modifierLabels()) : std::vector<SumLine>();
        face.dice.push_back(roll.key);
    }
    showCards(meaningOf(battle().phase()).cue, faces);
}

QWidget* CardPanel::wantedFocus() const {
    auto* focused = qobject_cast<QCheckBox*>(window()->focusWidget());
    return m_cards->isAncestorOf(focused) && battle().pendingRolls().empty() ? focused : nullptr;
}

void CardPanel::showCards(const QString& headline, const PerSide<Face>& faces, const DieField::Describe& describe) {
    if (m_instead)
        setShown(m_instead, false);
    const auto say = [](PlainLabel* label, const QString& text) {
        label->setText(text);
        label->setVisible(!text.isEmpty());
    };
    say(m_headline, headline);
    for (const Side side : bothSides) {
        SideCard& card = m_sides[side];
        const Face& face = faces[side];
        card.figure->setObjectName(fill("%1.%2", face.figureName, +side));
        say(card.figure, face.figure);
        say(card.note, face.note);
        showDice(card, face.dice, describe);
        say(card.result, face.result);
        say(card.working, face.working);
        card.terms->setFigures(face.terms);
        showChoices(side);
    }
    m_cards->show();
}

void CardPanel::showInstead(QWidget* widget) {
    setShown(m_cards, false);
    if (std::exchange(m_instead, widget) != widget)
        layout()->addWidget(widget);
    widget->show();
}

void CardPanel::showDice(SideCard& card, const std::vector<RollKey>& keys, const DieField::Describe& describe) {
    while (card.dice.size() < keys.size()) {
        const auto& [caption, die] = card.dice.emplace_back(makeNote(), new DieField(session()));
        theme::setTextRole(die->box(), TextRole::Figure);
        card.diceColumn->addWidget(caption);
        card.diceColumn->addWidget(die);
        tabThrough(*this);
    }
    for (std::size_t at = 0; const auto& [caption, die] : card.dice) {
        const std::optional<RollKey> key = at < keys.size() ? std::optional(keys[at++]) : std::nullopt;
        setShown(die, key.has_value());
        die->setKey(key);
        die->setDescribe(describe);
        caption->setText(key ? fill("%1: %2", rollerName(battle(), *key), label(key->kind).toLower()) : QString());
        caption->setVisible(key && (keys.size() > 1 || key->kind.roller != Roller::Side));
    }
}

void CardPanel::showChoices(Side side) {
    SideCard& card = m_sides[side];
    std::vector<SideChoice> choices = battle().rules().choices(battle());
    std::erase_if(choices, [side](const SideChoice& choice) { return choice.side != side; });
    const auto nameOf = [](const SideChoice& choice) { return fill("%1.%2", choice.key, +choice.side); };
    if (!std::ranges::equal(choices, card.choices, {}, nameOf, &QObject::objectName)) {
        for (QAbstractButton* old : std::exchange(card.choices, {})) {
            setShown(old, false);
            old->deleteLater();
        }
        for (const SideChoice& choice : choices) {
            QAbstractButton* button = choice.ticked ? static_cast<QAbstractButton*>(new QCheckBox) : makeButton({}, {});
            connect(button, &QAbstractButton::clicked, this, [this, side, key = choice.key] { choose(side, key); });
            card.choiceColumn->addWidget(card.choices.emplace_back(button), 0, Qt::AlignLeft);
            button->show();
        }
        tabThrough(*this);
    }
    for (std::size_t at = 0; at < choices.size(); ++at) {
        named(card.choices[at], nameOf(choices[at]), choices[at].label)->setText(menuText(choices[at].label));
        card.choices[at]->setChecked(choices[at].ticked.value_or(false));
    }
}

void CardPanel::choose(Side side, const QString& key) {
    for (const SideChoice& choice : battle().rules().choices(battle())) {
        if (choice.side != side || choice.key != key)
            continue;
        const Status done = session().act(choice.action);
        // A refusal leaves the box as the battle has it.
        showChoices(side);
        session().tell(done);
    }
}

void CardPanel::setShown(QWidget* widget, bool shown) {
    if (!shown && widget->isAncestorOf(window()->focusWidget()))
        setFocus();
    widget->setVisible(shown);
}

} // namespace warledger
