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
    /// What the rules are compared with: the campaign's, for a battle. At first it is the defaults.
    void setBaseline(const HouseRules& baseline);

signals:
    /// Only for the user's own changes.
    void edited(const warledger::HouseRules& rules);

private:
    struct Row {
        QWidget* control;
        PlainLabel* changed;
    };
    QWidget* makeControl(const HouseRule& rule);
    void change(const QString& key, const QJsonValue& value, QWidget* control);
    void showRules();

    System m_system;
    HouseRules m_rules;
    HouseRules m_baseline;
    std::vector<Row> m_rows;
    ErrorLine* m_error;
};

} // namespace warledger
