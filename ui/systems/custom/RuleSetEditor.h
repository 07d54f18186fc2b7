#pragma once

#include "core/battle/Setup.h"
#include "core/ruleset/RuleSet.h"

#include <QDialog>
#include <QTimer>

class QListWidget;
class QTabWidget;
class QVBoxLayout;

namespace warledger {

class ErrorLine;
class TextField;
namespace custom {
class RuleSetText;
class TrialBattle;
} // namespace custom

/// Edits a rule set: its numbers and tables in forms, and all of it as text, beside a trial battle. The text is the
/// only copy, so a form changes it in place and leaves the GM's layout and comments alone.
class RuleSetEditor : public QDialog {
    Q_OBJECT
public:
    using Save = std::function<Status(const QString& text)>;

    RuleSetEditor(const QString& text, const BattleSetup& trial, Save save, QWidget* parent);
    void accept() override;
    void reject() override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void check();
    void showForms();
    void addNumbers(const QString& section);
    void addTable(std::size_t position);
    /// Refuses a value that would be a mistake.
    Status set(const ruleset::Setting& setting, const QString& value);
    const ruleset::Setting* findSetting(const std::function<bool(const ruleset::Setting&)>& fits) const;

    QString m_first;
    Save m_save;
    std::shared_ptr<const ruleset::RuleSet> m_rules; ///< null while the text has mistakes
    QStringList m_layout;                            ///< what the forms were made for
    std::vector<std::function<void()>> m_showers;
    TextField* m_name;
    QTabWidget* m_tabs;
    QVBoxLayout* m_forms;
    custom::RuleSetText* m_text;
    QListWidget* m_mistakes;
    custom::TrialBattle* m_trial;
    ErrorLine* m_error;
    QTimer m_pause;
};

} // namespace warledger
