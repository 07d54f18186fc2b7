#pragma once

#include "core/battle/Ability.h"
#include "ui/widgets/SheetModel.h"

#include <QDialog>

#include <functional>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QListWidget;
class QPushButton;
class QSpinBox;

namespace warledger {

class ErrorLine;

/// A roster's cell, which shows their names and is edited as their short forms.
SheetCell abilitiesCell(const Abilities& abilities);

/// A troop line's abilities or a hero's spells: a list of their short forms, and a form for the one that is selected.
/// It deletes itself.
class AbilityDialog : public QDialog {
    Q_OBJECT
public:
    using Store = std::function<Status(const Abilities&)>;
    /// `offered` can each be added with a click. A refusal by `store` is shown, and the dialog stays open.
    AbilityDialog(const QString& ownerName, AbilityOwner owner, Abilities abilities, const Abilities& offered,
                  Store store, QWidget* parent);

    void accept() override;

private:
    QWidget* makeForm();
    QPushButton* makeAddButton(const Abilities& offered);
    void add(const Ability& ability);
    /// Takes what the form says into the selected ability.
    void takeForm();
    void showForm();

    AbilityOwner m_owner;
    Abilities m_abilities;
    Store m_store;
    bool m_isShowing = false;

    QListWidget* m_list;
    QPushButton* m_remove;
    QFormLayout* m_form = nullptr;
    QLineEdit* m_name = nullptr;
    QComboBox* m_effect = nullptr;
    QSpinBox* m_amount = nullptr;
    QComboBox* m_timing = nullptr;
    QComboBox* m_on = nullptr;
    QSpinBox* m_targets = nullptr;
    QWidget* m_kindRow = nullptr;
    std::vector<QCheckBox*> m_kinds;
    QSpinBox* m_rounds = nullptr;
    QWidget* m_limitRow = nullptr;
    QSpinBox* m_uses = nullptr;
    QSpinBox* m_recharge = nullptr;
    QCheckBox* m_takesTurn = nullptr;
    QSpinBox* m_level = nullptr;
    ErrorLine* m_error;
};

} // namespace warledger
