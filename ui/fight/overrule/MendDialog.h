#pragma once

#include "core/battle/Mending.h"
#include "ui/fight/BattleSession.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLineEdit;
class QPlainTextEdit;
class QScrollArea;
class QSpinBox;

namespace warledger {

class ErrorLine;

/// Changes a past die or gives it a modifier, and says first what that does to all that came after. It deletes itself.
class MendDialog : public QDialog {
    Q_OBJECT
public:
    /// It opens on the die at that position among the battle's entries, or else on the latest. The battle has a die.
    MendDialog(BattleSession& session, std::optional<std::size_t> entry, QWidget* parent);
    void accept() override;

    /// Whether the battle has a die, and has not been applied to the rosters.
    static bool canMend(const BattleSession& session);

private:
    const Entry& chosen() const;
    Mend change() const;
    void showDie();
    void preview();
    void showNewDice(const Mended& mended);

    BattleSession& m_session;
    QComboBox* m_die;
    QSpinBox* m_value;
    QSpinBox* m_modifier;
    QLineEdit* m_reason;
    QPlainTextEdit* m_effects;
    QFormLayout* m_newDice;
    QScrollArea* m_newDiceArea;
    ErrorLine* m_error;
    QPushButton* m_accept;
    std::vector<RollKey> m_asked;      ///< the rows of m_newDice
    std::vector<action::Roll> m_typed; ///< into them
};

} // namespace warledger
