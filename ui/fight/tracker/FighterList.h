#pragma once

#include "core/battle/Tracker.h"
#include "ui/fight/BattleSession.h"

#include <QWidget>

#include <map>

class QLineEdit;

namespace warledger {

/// The tracker's fighters in initiative order, with a cursor on one figure. FighterList.cpp shows them, and
/// FighterListInput.cpp has the keys and clicks. It follows the battle by itself.
class FighterList : public QWidget {
    Q_OBJECT
public:
    /// For a duel it is drawn large, and leaves the letters that it does not need to the screen.
    FighterList(BattleSession& session, bool isForDuel);

    /// Takes the keyboard, at the first fighter who has no initiative if `toInitiative`.
    void enter(bool toInitiative);
    void passTurn();
    /// Enters what is being typed. False if that was refused.
    bool finishTyping();
    QSize minimumSizeHint() const override;

signals:
    /// Esc or T: the keyboard should go back to the battle.
    void left();
    /// The cursor has moved to this part of the list.
    void cursorMoved(const QRect& row);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    enum class Column : quint8 { Initiative, Armour, Hp, Name };

    const Battle& battle() const { return m_session.battle(); }
    const Tracker& tracker() const { return battle().tracker(); }
    void refresh();
    void describe();
    /// The enemy whom the acting fighter last hit, or else the first who stands.
    std::optional<FighterIx> likelyTarget() const;
    QChar letterOf(FighterIx fighter) const;
    std::optional<FighterIx> fighterOfKey(const QKeyEvent& key) const;
    QString textOf(FighterIx fighter, Column column) const;
    QString attackOf(FighterIx fighter) const;
    QString conditionsOf(FighterIx fighter) const;
    /// Turns an ascending AC into the one that the campaign shows, and back.
    int flipped(int armour) const;

    double scale() const;
    int leastHeight(FighterIx fighter) const;
    int headHeight() const;
    std::vector<QRect> rowRects() const;
    QRect cellRect(const QRect& row, Column column) const;
    QRect cursorRow() const;
    void paintRow(QPainter& painter, const QRect& row, FighterIx fighter) const;

    void moveCursor(FighterIx fighter, Column column);
    void stepCursor(int rows, int columns);
    void startTyping(Column column, const QString& text);
    void stopTyping();
    Status enterTyped(FighterIx fighter, Column column, const QString& text);
    bool handleEditorKey(QKeyEvent& key);
    void goOnAfter(Column column, bool wasChange);
    /// No digit can follow a 0, so it needs no Enter.
    void enterZero();
    void toggleDown(FighterIx fighter);

    BattleSession& m_session;
    bool m_isForDuel;
    QLineEdit* m_editor;
    std::vector<FighterIx> m_rows;
    std::optional<FighterIx> m_cursor;
    Column m_column = Column::Hp;
    Column m_typingIn = Column::Hp;
    std::optional<FighterIx> m_acting;
    std::map<FighterIx, FighterIx> m_lastTargets;
    bool m_ignoresEnter = false; ///< a figure has just been entered without Enter, and one may follow out of habit
};

} // namespace warledger
