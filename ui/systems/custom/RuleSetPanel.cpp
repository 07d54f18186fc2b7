#include "ui/systems/custom/RuleSetPanel.h"

#include "core/base/Cut.h"
#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/view/Words.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/DieField.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/FlowLayout.h"

#include <QBoxLayout>
#include <QMenu>
#include <QShortcut>
#include <QSpinBox>

namespace warledger::custom {

RuleSetPanel::RuleSetPanel(BattleSession& session, QWidget* parent)
    : BattlePanel(session, parent), m_question(named(new ElidingLabel({}, TextRole::Heading), "question", {})),
      m_detail(named(new ElidingLabel({}, TextRole::Body), "questionDetail", {})), m_actions(new FlowLayout),
      m_answer(makeSpinBox(0, 0, "answer", tr("Answer"))) {
    setObjectName("ruleSetPanel");
    setFocusPolicy(Qt::ClickFocus);
    m_answer->setKeyboardTracking(true);
    m_actions->setSpacing(theme::em(0.3));
    // It keeps its height whatever it asks, so that the cards stay where they are.
    auto* asking = new QWidget;
    asking->setMinimumHeight(theme::em(2.3));
    auto* second = new QHBoxLayout(asking);
    second->setContentsMargins({});
    second->addWidget(m_answer);
    second->addWidget(m_detail, 1000);
    second->addLayout(m_actions, 1);
    auto* sides = new QHBoxLayout;
    for (const Side side : bothSides) {
        sides->addLayout(m_columns[side] = new QVBoxLayout, 1);
        m_columns[side]->setSpacing(theme::em(0.15));
        m_columns[side]->addStretch();
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(theme::em(0.2));
    column->addWidget(m_question);
    column->addWidget(asking);
    column->addLayout(sides, 1);
}

void RuleSetPanel::refresh() {
    m_pickedFirst.reset();
    showAll();
}

std::vector<BattlePanel::Command> RuleSetPanel::commands() {
    const RuleSet& rules = *state().rules;
    if (std::ranges::count(rules.waits, Wait::For::Choice, &Wait::what) == 0)
        return {};
    return {{"playNpcs", tr("Play the NPCs"), Qt::Key_A, [this] { return session().change(playNpcs); },
             [this] { return awaitsNpc(battle()); }, tr("Play NPCs")}};
}

void RuleSetPanel::showAll() {
    const Wait* wait = state().waiting();
    const std::vector<ruleset::Throw> throws = throwsAsked(state());
    m_asked = membersAsked(state());
    m_choice.reset();
    if (wait && wait->what == Wait::For::Choice)
        m_choice = choiceAsked(state(), m_pickedFirst);
    showQuestion(throws);
    showActions();
    showMembers(throws);
    tabThrough(*this);
}

QString RuleSetPanel::nameOf(int member) const {
    const Party party = state().partyOf(member);
    return party.unit   ? battle().forces().units[*party.unit].name
           : party.hero ? battle().forces().heroes[*party.hero].name
                        : sideName(battle(), party.side.value_or(FirstSide));
}

QString RuleSetPanel::askingText(const ruleset::Throw& thrown) const {
    using ruleset::Keep;
    const ruleset::RollCode& code = state().rules->rolls[static_cast<std::size_t>(thrown.roll)];
    QStringList dice;
    for (const ruleset::Throw::Part& part : thrown.parts) {
        if (part.isExtra && part.face == 0)
            return fill(tr("The %1 explodes: roll it again"), part.dice.toString());
        dice << (part.isExtra ? QStringList() : QStringList{part.dice.toString()});
    }
    const bool areAlike = dice.size() > 1 && dice.count(dice.first()) == dice.size();
    QString text = areAlike ? fill("%1 × %2", dice.size(), dice.first()) : dice.join(", ");
    if (thrown.keep == Keep::Highest || thrown.keep == Keep::Lowest)
        text = fill(thrown.keep == Keep::Highest ? tr("highest %1of %2") : tr("lowest %1of %2"),
                    thrown.amount == 1 ? QString() : toText(thrown.amount) + ' ', text);
    else if (thrown.keep != Keep::All)
        text = fill(thrown.keep == Keep::CountAtLeast ? tr("%1, each %2 or over") : tr("%1, each %2 or under"), text,
                    thrown.amount);
    text += addendsText(termsOf(thrown.added), battle().modifierLabels());
    if (code.test == Test::Table)
        return text;
    return fill(code.test == Test::AtLeast ? tr("%1 against %2") : tr("%1, at or under %2"), text,
                neededTermsText(termsOf(thrown.needed), battle().modifierLabels()));
}

void RuleSetPanel::showQuestion(const std::vector<ruleset::Throw>& throws) {
    const Wait* wait = state().waiting();
    const bool asksForAnswer = wait && wait->what == Wait::For::Answer;
    QString question = stepName(battle());
    QString detail;
    if (!throws.empty()) {
        const ruleset::Throw& first = throws.front();
        const ruleset::RollCode& code = state().rules->rolls[static_cast<std::size_t>(first.roll)];
        const QString name = state().rules->rollNames[code.name];
        question = throws.size() > 1 ? name
                   : first.target    ? fill(tr("%1: %2 against %3"), nameOf(first.by), name, nameOf(*first.target))
                                     : fill(tr("%1: %2"), nameOf(first.by), name);
        detail = throws.size() > 1 ? tr("Type each one’s dice, in any order.") : askingText(first);
        if (const PendingRoll die = pendingOf(state(), first, first.parts.front());
            throws.size() == 1 && die.test != Test::Table && !die.isHopeless())
            detail = fill("%1: %2", detail, plainNeededText(die));
    } else if (m_choice) {
        question = fill(tr("%1 to choose"), nameOf(m_choice->member));
        if (m_choice->actionsLeft)
            question = fill("%1: %2", nameOf(m_choice->member),
                            counted(*m_choice->actionsLeft, tr("1 action left"), tr("%1 actions left")));
    } else if (asksForAnswer) {
        const AnswerAsked asked = answerAsked(state());
        question = fill("%1: %2", nameOf(asked.member), wait->question);
        detail = fill(tr("Play it at the table, and type its result: %1 to %2."), figureText(asked.least),
                      figureText(asked.most));
        m_answer->setRange(asked.least, asked.most);
        m_answer->setValue(asked.usual);
        m_answer->selectAll();
    } else {
        detail = tr("This step is done.");
    }
    if (!asksForAnswer && m_answer->hasFocus())
        setFocus();
    m_answer->setVisible(asksForAnswer);
    m_question->setText(question);
    m_detail->setText(detail);
    m_detail->setVisible(!m_choice);
}

void RuleSetPanel::showActions() {
    constexpr int mostKeys = 9;

    clearLayout(m_actions);
    if (!m_choice)
        return;
    const auto addButton = [this](const QString& text, const QString& name, const QString& tip,
                                  const QKeySequence& key) {
        QPushButton* button = makeButton(menuText(key.isEmpty() ? text : withKey(text, key)), name);
        button->setFocusPolicy(Qt::TabFocus);
        // A button's own shortcut clicks after a delay, in which the next die would be lost.
        connect(new QShortcut(key, button), &QShortcut::activated, button, &QPushButton::click);
        button->setToolTip(toolTipText(tip));
        m_actions->addWidget(button);
        button->show();
        return button;
    };
    // An action keeps its digit whichever others are lawful.
    for (int position = 0; const ruleset::ActionCode& action : state().waiting()->actions) {
        std::vector<Machine::Option> options = m_choice->options;
        std::erase_if(options, [position](Machine::Option option) { return option.action != position; });
        if (++position; options.empty())
            continue;
        const double cost = state().rules->constants[action.cost.slot];
        const QString pips =
            m_choice->actionsLeft ? ' ' + QString(wholeOf(std::min(cost, 10.0)), QChar(0x25C6)) : QString();
        QPushButton* button = addButton(action.name + pips, "action." + action.name, action.about,
                                        position <= mostKeys ? QKeySequence(Qt::Key_0 + position) : QKeySequence());
        connect(button, &QPushButton::clicked, this, [this, button, options] { offer(options, button); });
    }
    if (m_choice->actionsLeft)
        connect(addButton(tr("End the turn"), "endTurn", {}, Qt::Key_0), &QPushButton::clicked, this,
                [this] { session().tell(take({})); });
}

std::map<int, QString> RuleSetPanel::latestRolls() const {
    const BattleSecrets open(battle(), {});
    const std::vector<Wait>& waits = state().rules->waits;
    std::map<int, QString> latest;
    std::vector<const event::RollMade*> sinceWait;
    // A roll belongs to the step that was waiting before its entry.
    for (auto entry = battle().entries().rbegin(); entry != battle().entries().rend() && state().waiting(); ++entry) {
        for (auto event = (*entry)->events.rbegin(); event != (*entry)->events.rend(); ++event) {
            if (const auto* made = event->as<event::RollMade>())
                sinceWait.push_back(made);
            const auto* changed = event->as<event::FieldChanged>();
            if (!changed)
                continue;
            const auto wait = std::ranges::find(waits, changed->place, &Wait::place);
            if (wait == waits.end() || wait->step != state().waiting()->step)
                return latest;
            for (const event::RollMade* made : std::exchange(sinceWait, {}))
                latest.try_emplace(state().memberOf(made->by),
                                   dotted({capitalised(made->degree.isEmpty() ? made->name : made->degree),
                                           workingOf(*made, battle().forces(), open)}));
        }
    }
    return latest;
}

void RuleSetPanel::showMembers(const std::vector<ruleset::Throw>& throws) {
    const RuleSet& rules = *state().rules;
    const FieldView field = fieldViewOf(battle(), BattleSecrets(battle(), {}));
    const std::map<int, QString> latest = latestRolls();
    std::set<int> shown;
    for (const Side side : bothSides) {
        std::vector<CardView> cards;
        const bool isRolling = std::ranges::count(throws, Roller::Side, [&](const ruleset::Throw& one) {
                                   return state().field.member(one.by).kind;
                               }) > 0;
        if (!rules.unitsAct || !rules.sheets[Roller::Side].shown.empty() || isRolling)
            cards.push_back(field.sides[side]);
        if (rules.heroesAct)
            cards.insert(cards.end(), field.heroes[side].begin(), field.heroes[side].end());
        if (rules.unitsAct)
            cards.insert(cards.end(), field.units[side].begin(), field.units[side].end());
        for (int place = 0; const CardView& card : cards) {
            const int member = card.member;
            MemberRow::Face face{card, sideColour(battle(), side),
                                 latest.contains(member) ? latest.at(member) : QString()};
            if (const auto thrown = std::ranges::find(throws, member, &ruleset::Throw::by); thrown != throws.end()) {
                face.roll = askingText(*thrown);
                face.card.acting = throws.size() == 1;
                for (const ruleset::Throw::Part& part : thrown->parts)
                    face.dice.push_back(part.key);
            }
            if (m_choice) {
                face.card.acting = member == m_choice->member;
                face.card.targeted = m_choice->usual && m_choice->usual->target == member;
                if (std::ranges::count(m_choice->options, member, &Machine::Option::target) > 0)
                    face.invitation = tr("Click to make it the target.");
                else if (!face.card.acting && std::ranges::count(m_asked, member) > 0)
                    face.invitation = tr("Click to let it go first.");
            }
            MemberRow*& row = m_rows[member];
            if (!row)
                row = new MemberRow(session(), card.count.isEmpty(), [this, member] { click(member); });
            if (m_columns[side]->indexOf(row) != place) {
                m_columns[foeOf(side)]->removeWidget(row);
                m_columns[side]->removeWidget(row);
                m_columns[side]->insertWidget(place, row);
            }
            ++place;
            row->setFace(face);
            row->show();
            shown.insert(member);
        }
    }
    std::erase_if(m_rows, [&](const auto& entry) {
        if (shown.contains(entry.first))
            return false;
        for (QVBoxLayout* column : m_columns)
            column->removeWidget(entry.second);
        retire(*entry.second, session());
        return true;
    });
}

QString RuleSetPanel::textOf(Machine::Option option) const {
    const QString name = state().waiting()->actions[static_cast<std::size_t>(option.action)].name;
    return option.target < 0 ? name : fill("%1: %2", name, nameOf(option.target));
}

void RuleSetPanel::offer(const std::vector<Machine::Option>& options, QWidget* under) {
    if (options.size() == 1) {
        session().tell(take(options.front()));
        return;
    }
    auto* menu = named(new QMenu(this), "optionMenu", tr("Choices"));
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Machine::Option option : options) {
        QAction* item =
            menu->addAction(menuText(textOf(option)), this, [this, option] { session().tell(take(option)); });
        if (!menu->activeAction() || option == m_choice->usual)
            menu->setActiveAction(item);
    }
    connect(&session(), &BattleSession::changed, menu, &QMenu::close);
    QAction* first = menu->activeAction();
    menu->popup(under->mapToGlobal(under->rect().bottomLeft()));
    menu->setActiveAction(first);
}

Status RuleSetPanel::take(std::optional<Machine::Option> option) {
    if (!m_choice)
        return {};
    action::TakeAction taken{.by = state().partyOf(m_choice->member)};
    if (option)
        taken.action = state().waiting()->actions[static_cast<std::size_t>(option->action)].name;
    if (option && option->target >= 0)
        taken.target = state().partyOf(option->target);
    return session().act(taken);
}

void RuleSetPanel::click(int member) {
    std::vector<Machine::Option> options = m_choice ? m_choice->options : std::vector<Machine::Option>();
    std::erase_if(options, [member](Machine::Option option) { return option.target != member; });
    if (!options.empty())
        return offer(options, m_rows.at(member));
    m_pickedFirst = member;
    showAll();
    emit choicesChanged();
}

QString RuleSetPanel::nextText() const {
    constexpr qsizetype longest = 26;
    const Wait* wait = state().waiting();
    if (m_choice)
        return m_choice->usual         ? cutTo(textOf(*m_choice->usual), longest)
               : m_choice->actionsLeft ? tr("End the turn")
                                       : tr("None of these");
    return battle().isOver() || (wait && wait->what == Wait::For::Roll && !battle().pendingRolls().empty())
               ? QString()
               : tr("Next");
}

Status RuleSetPanel::next() {
    if (m_choice)
        return take(m_choice->usual);
    const Wait* wait = state().waiting();
    return wait && wait->what == Wait::For::Answer ? session().act(action::GiveAnswer{m_answer->value()})
                                                   : session().act(action::Proceed{});
}

QWidget* RuleSetPanel::wantedFocus() const {
    if (!m_answer->isHidden())
        return m_answer;
    const auto row = m_asked.empty() ? m_rows.end() : m_rows.find(m_asked.front());
    const DieField* die = row == m_rows.end() ? nullptr : row->second->awaitedDie();
    return die ? die->box() : nullptr;
}

} // namespace warledger::custom
