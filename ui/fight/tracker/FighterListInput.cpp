// The tracker's keys and clicks.

#include "core/base/Text.h"
#include "core/exchange/roster/TypedFighters.h"
#include "ui/fight/tracker/FighterList.h"
#include "ui/theme/Zoom.h"
#include "ui/widgets/Inputs.h"
#include "ui/widgets/Labels.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QRegularExpression>
#include <QToolTip>

namespace warledger {
namespace {

bool isPlainKey(const QKeyEvent& key) {
    return !key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
}

bool isPlainLetter(const QKeyEvent& key) {
    return isPlainKey(key) && key.key() >= Qt::Key_A && key.key() <= Qt::Key_Z;
}

bool isEnterKey(const QKeyEvent& key) {
    return key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter;
}

/// "Ogre" for "Ogre 2", and nothing for a foe who is one of a kind.
QString groupOf(const Fighter& fighter) {
    static const QRegularExpression numbered(R"(^(.*) \d+$)");
    return fighter.hero ? QString() : numbered.match(fighter.foe.name).captured(1);
}

} // namespace

void FighterList::enter(bool toInitiative) {
    setFocus(Qt::TabFocusReason);
    const auto lacking =
        std::ranges::find_if(m_rows, [this](FighterIx each) { return !tracker().fight.find(each)->initiative; });
    if (toInitiative && lacking != m_rows.end())
        moveCursor(*lacking, Column::Initiative);
    else if (m_cursor)
        moveCursor(*m_cursor, Column::Hp);
}

void FighterList::passTurn() {
    if (!finishTyping())
        return;
    m_column = Column::Hp;
    if (m_session.tell(m_session.act(nextTurn(battle()))) && m_acting) {
        const auto row = static_cast<std::size_t>(std::ranges::find(m_rows, *m_acting) - m_rows.begin());
        emit cursorMoved(rowRects().at(row));
    }
}

void FighterList::moveCursor(FighterIx fighter, Column column) {
    m_cursor = fighter;
    m_column = column;
    if (column != Column::Initiative)
        m_rows = tracker().fight.order();
    m_acting = actingFighter(battle());
    describe();
    update();
    emit cursorMoved(cursorRow());
}

void FighterList::stepCursor(int rows, int columns) {
    if (!m_cursor)
        return;
    const auto count = std::ssize(m_rows);
    const auto row = (std::ranges::find(m_rows, *m_cursor) - m_rows.begin() + rows + count) % count;
    moveCursor(m_rows[static_cast<std::size_t>(row)],
               static_cast<Column>(std::clamp(static_cast<int>(m_column) + columns, 0, static_cast<int>(Column::Hp))));
}

std::optional<FighterIx> FighterList::fighterOfKey(const QKeyEvent& key) const {
    for (const FighterIx fighter : m_rows) {
        if (isPlainLetter(key) && letterOf(fighter).unicode() == key.key())
            return fighter;
    }
    return std::nullopt;
}

void FighterList::startTyping(Column column, const QString& text) {
    if (!m_cursor)
        return;
    m_typingIn = column;
    if (column != Column::Name)
        moveCursor(*m_cursor, column);
    QRect cell = cellRect(cursorRow(), column);
    const int margin = std::max(0, (cell.height() - theme::em(2 * scale(), *this)) / 2);
    cell.adjust(0, margin, 0, -margin);
    if (column == Column::Name)
        cell.setRight(width() - 2);
    m_editor->setFont(theme::font(TextRole::Body, *this, scale()));
    m_editor->setAlignment(column == Column::Name ? Qt::AlignLeft : Qt::AlignCenter);
    m_editor->setPlaceholderText(column == Column::Name ? tr("stunned 2, or -stunned") : QString());
    m_editor->setGeometry(cell);
    m_editor->setText(text);
    m_editor->show();
    m_editor->setFocus();
}

void FighterList::stopTyping() {
    const bool hadKeyboard = m_editor->hasFocus();
    m_editor->clear();
    if (hadKeyboard)
        setFocus();
    m_editor->hide();
}

bool FighterList::finishTyping() {
    const QString text = m_editor->isHidden() ? QString() : m_editor->text().trimmed();
    const bool hadKeyboard = m_editor->hasFocus();
    stopTyping();
    if (text.isEmpty() || !m_cursor || m_session.tell(enterTyped(*m_cursor, m_typingIn, text)))
        return true;
    if (hadKeyboard) {
        startTyping(m_typingIn, text);
        m_editor->selectAll();
    }
    return false;
}

Status FighterList::enterTyped(FighterIx fighter, Column column, const QString& text) {
    const Fighter who = tracker().fighters[fighter];
    const auto act = [this](const Action& action) { return m_session.act(action); };
    if (column == Column::Name)
        return readTypedCondition(text, who).and_then(act);
    if (column == Column::Hp) {
        if (m_acting)
            m_lastTargets[*m_acting] = fighter;
        return readTypedHp(text, battle(), fighter).and_then(act);
    }
    const bool isArmour = column == Column::Armour;
    const Result<std::optional<int>> figure = readWhole(text, isArmour ? tr("AC") : tr("The initiative"));
    WL_TRY(figure);
    // Foes who were typed together get the figure together, until each has its own.
    std::vector<Action> actions;
    for (const FightMember& member : tracker().fight.members) {
        const Fighter& other = tracker().fighters[member.fighter];
        const bool lacksIt = isArmour ? !other.foe.ac : !member.initiative;
        if (member.fighter == fighter || (lacksIt && !groupOf(who).isEmpty() && groupOf(other) == groupOf(who)))
            actions.emplace_back(other.named(isArmour ? action::SetFighter{.ac = flipped(figure->value_or(0))}
                                                      : action::SetFighter{.initiative = *figure}));
    }
    return m_session.change([&](Battle& changed) { return changed.act(actions); });
}

void FighterList::goOnAfter(Column column, bool wasChange) {
    if (column == Column::Initiative) {
        const auto lacks = [this](FighterIx each) { return !tracker().fight.find(each)->initiative; };
        const auto next = std::find_if(std::ranges::find(m_rows, m_cursor.value_or(0)), m_rows.end(), lacks);
        if (next != m_rows.end())
            return moveCursor(*next, column);
        moveCursor(m_cursor.value_or(0), Column::Hp);
        moveCursor(likelyTarget().value_or(m_cursor.value_or(0)), Column::Hp);
    } else if (column != Column::Name && !wasChange && m_cursor != m_rows.back()) {
        stepCursor(1, 0);
    }
}

bool FighterList::handleEditorKey(QKeyEvent& key) {
    const bool isChange =
        m_typingIn == Column::Hp && !m_editor->text().isEmpty() && !m_editor->text().front().isDigit();
    if (key.key() == Qt::Key_Escape) {
        stopTyping();
    } else if (isEnterKey(key)) {
        if (finishTyping() && !m_rows.empty())
            goOnAfter(m_typingIn, isChange);
    } else if (m_typingIn == Column::Name) {
        return false;
    } else if (const std::optional<FighterIx> named = fighterOfKey(key)) {
        // A figure that is followed by a fighter's letter is for that fighter.
        m_cursor = named;
        m_ignoresEnter = finishTyping();
        if (!m_rows.empty())
            moveCursor(*named, m_column);
    } else if (key.key() == Qt::Key_Space || key.key() == Qt::Key_Up || key.key() == Qt::Key_Down ||
               key.key() == Qt::Key_Slash || (key.key() == Qt::Key_T && isPlainKey(key))) {
        if (finishTyping())
            keyPressEvent(&key);
    } else {
        return isPlainLetter(key);
    }
    return true;
}

bool FighterList::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut) {
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        if (reason != Qt::ActiveWindowFocusReason && reason != Qt::PopupFocusReason && !m_editor->text().isEmpty())
            finishTyping();
        else if (reason == Qt::MouseFocusReason || reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason)
            m_editor->hide();
    }
    return event->type() == QEvent::KeyPress && handleEditorKey(*static_cast<QKeyEvent*>(event));
}

bool FighterList::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        // A letter that misses its fighter must not finish the round.
        const auto& key = *static_cast<QKeyEvent*>(event);
        if (m_isForDuel ? fighterOfKey(key).has_value() : isPlainLetter(key)) {
            event->accept();
            return true;
        }
    }
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const QStringList lines = accessibleDescription().split('\n');
        for (qsizetype each = 0; const QRect& row : rowRects()) {
            if (row.contains(help->pos()))
                QToolTip::showText(help->globalPos(), toolTipText(lines.value(each)), this, row);
            ++each;
        }
        return true;
    }
    return QWidget::event(event);
}

void FighterList::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool ignoresEnter = std::exchange(m_ignoresEnter, false) || !m_isForDuel;
    if (!isPlainKey(*event) || !m_cursor)
        return event->ignore();
    if (const std::optional<FighterIx> named = fighterOfKey(*event))
        moveCursor(*named, m_column);
    else if (key == Qt::Key_Minus || key == Qt::Key_Plus)
        startTyping(key == Qt::Key_Minus && m_column == Column::Armour ? Column::Armour : Column::Hp,
                    QString(QChar(key)));
    else if (key == Qt::Key_0 && m_column == Column::Hp)
        enterZero();
    else if (key >= Qt::Key_0 && key <= Qt::Key_9)
        startTyping(m_column, QString(QChar(key)));
    else if (key == Qt::Key_Slash)
        startTyping(Column::Name, {});
    else if (key == Qt::Key_Space)
        passTurn();
    else if (key == Qt::Key_Delete)
        toggleDown(*m_cursor);
    else if (key == Qt::Key_Up || key == Qt::Key_Down)
        stepCursor(key == Qt::Key_Down ? 1 : -1, 0);
    else if (key == Qt::Key_Left || key == Qt::Key_Right)
        stepCursor(0, key == Qt::Key_Right ? 1 : -1);
    else if (!m_isForDuel && (key == Qt::Key_Escape || key == Qt::Key_T))
        emit left();
    else if (!isEnterKey(*event) || !ignoresEnter)
        event->ignore();
}

void FighterList::enterZero() {
    const FighterIx fighter = m_cursor.value_or(0);
    m_ignoresEnter = fighter != m_rows.back();
    if (m_session.tell(enterTyped(fighter, Column::Hp, "0")) && m_isForDuel)
        goOnAfter(Column::Hp, false);
}

void FighterList::toggleDown(FighterIx fighter) {
    m_session.tell(enterTyped(fighter, Column::Hp, isDown(battle(), tracker().fighters[fighter]) ? "+1" : "0"));
}

void FighterList::focusOutEvent(QFocusEvent* event) {
    if (!m_editor->isVisible() && event->reason() != Qt::ActiveWindowFocusReason && !m_rows.empty())
        m_rows = tracker().fight.order();
    QWidget::focusOutEvent(event);
}

void FighterList::mousePressEvent(QMouseEvent* event) {
    const std::vector<QRect> rows = rowRects();
    const auto row = std::ranges::find_if(rows, [event](const QRect& each) { return each.contains(event->pos()); });
    if (row == rows.end())
        return;
    Column column = Column::Hp;
    for (const Column each : {Column::Initiative, Column::Armour})
        column = cellRect(*row, each).contains(event->pos()) ? each : column;
    moveCursor(m_rows[static_cast<std::size_t>(row - rows.begin())], column);
}

void FighterList::contextMenuEvent(QContextMenuEvent* event) {
    if (!m_cursor)
        return;
    const Fighter who = tracker().fighters[*m_cursor];
    auto* menu = new QMenu(this);
    menu->setObjectName("fighterMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [this, menu](const QString& text, const Action& action) {
        menu->addAction(menuText(text), this, [this, action] { m_session.tell(m_session.act(action)); });
    };
    menu->addAction(tr("A wound\t-"), this, [this] { startTyping(Column::Hp, "-"); });
    menu->addAction(tr("Healing\t+"), this, [this] { startTyping(Column::Hp, "+"); });
    menu->addAction(isDown(battle(), who) ? tr("Gets up\tDel") : tr("Goes down\tDel"), this,
                    [this, fighter = *m_cursor] { toggleDown(fighter); });
    menu->addAction(tr("A condition\t/"), this, [this] { startTyping(Column::Name, {}); });
    for (const FightCondition& condition : tracker().fight.find(*m_cursor)->conditions)
        offer(fill(tr("No longer %1"), condition.name),
              who.named(action::MarkCondition{.name = condition.name, .rounds = 0}));
    menu->addSeparator();
    offer(tr("Takes a turn now"), who.named<action::GiveTurn>());
    if (!who.hero)
        offer(who.foe.hidden ? tr("Reveal to the players") : tr("Hide from the players"),
              who.named(action::SetFighter{.hidden = !who.foe.hidden}));
    if (!m_isForDuel)
        offer(tr("Leaves the fight"), who.named<action::LeaveFight>());
    menu->popup(event->reason() == QContextMenuEvent::Mouse ? event->globalPos() : mapToGlobal(cursorRow().center()));
}

} // namespace warledger
