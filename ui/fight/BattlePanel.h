#pragma once

#include "ui/fight/BattleSession.h"

#include <QKeySequence>
#include <QWidget>

class QMenu;

namespace warledger {

/// A rule system's part of the battle screen: the fighting, from the first round to the ending. The BattleScreen gives
/// it the header, steps, rules, log, timeline, odds, undo, the common keys and overrulings, recovery and the aftermath.
/// It sits in a scroll area, about 820 × 380 at 1366×768.
class BattlePanel : public QWidget {
    Q_OBJECT
public:
    /// A button under the panel, with its key. The screen has taken Enter, N, R, F, M, O, H, L, I, T, V and
    /// Ctrl+anything.
    struct Command {
        QString name; ///< its objectName
        QString text;
        QKeySequence key;
        std::function<Status()> run;
        std::function<bool()> isEnabled;
        QString brief; ///< in place of `text`, where the keys would not fit on one row
    };

    explicit BattlePanel(BattleSession& session, QWidget* parent = nullptr) : QWidget(parent), m_session(session) {}

    /// Shows the battle as it now is. The screen calls it once at first and after every change, undo included, so
    /// update widgets in place. It may be called from inside a widget's signal: remove widgets with deleteLater().
    /// DieFields refresh themselves.
    virtual void refresh() = 0;
    /// Its own buttons, asked for once. They follow "Roll for NPCs", "Roll the rest" and "Finish the round".
    virtual std::vector<Command> commands() { return {}; }
    /// Called each time that the Overrule menu opens. The screen adds modifiers, heroes' hp, reinforcements,
    /// surrender, a declared result and notes.
    virtual void addOverrulings(QMenu& /*menu*/) {}

    /// The text of the Enter button, or nothing to disable it.
    virtual QString nextText() const { return battle().check(action::Proceed{}) ? tr("Next") : QString(); }
    virtual Status next() { return m_session.act(action::Proceed{}); }
    /// Where the keyboard goes after a change, when it should not go to the next DieField that waits.
    virtual QWidget* wantedFocus() const { return nullptr; }
    /// The roll that the GM is about to make, where the battle does not wait for it yet. A modifier is proposed for it.
    virtual std::optional<RollKey> rollToCome() const { return std::nullopt; }

signals:
    /// nextText() or a command has changed, though the battle has not.
    void choicesChanged();

protected:
    BattleSession& session() const { return m_session; }
    const Battle& battle() const { return m_session.battle(); }

private:
    BattleSession& m_session;
};

} // namespace warledger
