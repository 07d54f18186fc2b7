#pragma once

#include "ui/fight/BattleSession.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QMenu;
class QSpinBox;

namespace warledger {

class ErrorLine;

/// A short form for one of the GM's overrulings. A refusal is shown in the form, which stays open. It deletes itself.
class OverruleDialog : public QDialog {
    Q_OBJECT
public:
    /// `verb` labels the button that goes ahead.
    OverruleDialog(const QString& title, const QString& verb, BattleSession& session, QWidget* parent);

    QFormLayout* form() const { return m_form; }
    void addHint(const QString& text);
    QLineEdit* addText(const QString& label, const QString& name, const QString& placeholder = {});
    QSpinBox* addNumber(const QString& label, const QString& name, int least, int most, int value = 0);
    QCheckBox* addSwitch(const QString& text, const QString& name);
    QComboBox* addChoice(const QString& label, const QString& name);
    /// Adds a choice of side, to be read with sideIn().
    QComboBox* addSides();
    /// Adds a choice of hero, to be read with heroIn().
    QComboBox* addHeroes(const QString& label, const QString& name);
    /// Calls `update` now and whenever the choice changes.
    void follow(QComboBox* choice, const std::function<void()>& update);

    /// Opens the form. Going ahead gives the battle the action that `make` returns.
    void ask(std::function<Action()> make);
    /// Opens the form. Going ahead calls `run`.
    void askToRun(std::function<Status()> run);
    void accept() override;

private:
    BattleSession& m_session;
    QFormLayout* m_form;
    ErrorLine* m_error;
    std::function<Status()> m_run;
};

Side sideIn(const QComboBox* sides);
HeroIx heroIn(const QComboBox* heroes);

QAction* addOverruling(QMenu& menu, const QString& text, const QString& name, const std::function<void()>& run);

} // namespace warledger
