#pragma once

#include "core/battle/AutoPlay.h"

#include <QObject>

namespace warledger {

class Document;

/// One battle of the open campaign, as its screen sees it. Every change is committed through the Document as one step
/// of undo, and changed() has been sent by the time that the call returns.
class BattleSession : public QObject {
    Q_OBJECT
public:
    /// `battle` is the campaign's battle `id`, which must have begun.
    BattleSession(Document& document, BattleId id, const Battle& battle, QObject* parent = nullptr);

    Document& document() const { return m_document; }
    BattleId id() const { return m_id; }
    /// The reference stays good, but what it holds is replaced by each change.
    const Battle& battle() const { return m_battle; }

    Status act(const Action& action);
    /// One step of whatever `body` does: `change([](Battle& b) { return autoPlay(b, Reach::Turn); })`.
    Status change(const std::function<Status(Battle&)>& body);
    Status play(Reach reach);
    /// As act(), but a roll that was the very last step is typed over even where the rules have moved on.
    Status roll(const action::Roll& roll);
    /// These move by one step of the battle's log, whatever else has been done since.
    Status stepBack();
    Status stepForward();

    /// For a button or a key, which has no field to show a refusal beside: the screen shows it above its keys.
    /// True if the status is good.
    bool tell(const Status& status);

signals:
    void changed();
    void refused(const QString& reason);
    /// The keyboard can move on: everybody has heard changed(), or a roll was typed again as it stood.
    void settled();

private:
    void follow();

    Document& m_document;
    BattleId m_id;
    Battle m_battle;
};

} // namespace warledger
