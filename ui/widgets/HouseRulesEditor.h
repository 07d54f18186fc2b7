#pragma once

#include "core/battle/RuleBook.h"

#include <QWidget>

#include <vector>

class QGridLayout;

namespace warledger {

class ErrorLine;
class PlainLabel;

/// One system's house rules as a form, each with its explanation. Those that differ from the baseline are marked.
class HouseRulesEditor : public QWidget {
    Q_OBJECT
public:
    explicit HouseRulesEditor(System system, QWidget* parent = nullptr);

    const HouseRules& rules() const { return m_rules; }
    void setRules(const HouseRules& rules);
    /// Sets the rules that differences are marked against, such as the campaign's for a battle. Until then they are the
    /// defaults.
    void setBaseline(const HouseRules& baseline);

signals:
    /// Emitted when the user changes a rule, and not when the program does.
    void edited(const warledger::HouseRules& rules);

private:
    struct Row {
        QWidget* control;
        PlainLabel* changed;
    };
    QWidget* makeControl(const RuleField& rule);
    void change(const QString& key, const QJsonValue& value, QWidget* control);
    void showRules();

    System m_system;
    HouseRules m_rules;
    HouseRules m_baseline;
    std::vector<Row> m_rows;
    ErrorLine* m_error;
};

} // namespace warledger
