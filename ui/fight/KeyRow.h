#pragma once

#include "ui/fight/BattlePanel.h"
#include "ui/fight/BattleStage.h"

class QPushButton;

namespace warledger {

class PlainLabel;

/// The row under a battle: the keys that roll for the table, the panel's own, and Next.
class KeyRow : public QWidget {
    Q_OBJECT
public:
    /// The keys work from anywhere in `screen`.
    KeyRow(QWidget& screen, BattleSession& session, BattlePanel& panel);

    QPushButton* nextButton() const { return m_next; }
    /// A button that goes leaves the keyboard to `fallback`.
    void refresh(BattleStage stage, QWidget& fallback);

signals:
    void applyWanted();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Key {
        QPushButton* button = nullptr;
        std::function<bool()> isEnabled;
        bool ofPanel = false;
        QString text;
        QString brief;
    };
    QPushButton* addKey(QWidget& screen, const BattlePanel::Command& command, bool ofPanel);
    void run(const std::function<Status()>& command);
    /// Keeps the keys on one row, with shorter words and then with smaller ones.
    void fitKeys();
    void offerSecrets();
    void next();

    BattleSession& m_session;
    BattlePanel& m_panel;
    BattleStage m_stage = BattleStage::Fighting;
    std::vector<Key> m_keys;
    std::tuple<int, BattleStage, bool, double>
        m_fitted; ///< the room, stage, Reveal and text size that they were fitted to
    PlainLabel* m_advice;
    QPushButton* m_next;
    QPushButton* m_reinforce = nullptr; ///< none under a system without rounds
    QPushButton* m_reveal = nullptr;
};

} // namespace warledger
