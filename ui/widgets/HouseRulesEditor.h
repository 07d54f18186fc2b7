#pragma once

#include "core/battle/RuleBook.h"

#include <QWidget>

#include <functional>

class QPushButton;
class QVBoxLayout;

namespace warledger {

class ErrorLine;
class PlainLabel;

/// One system's house rules as forms and grids, a section at a time. Those that differ from the baseline are marked.
class HouseRulesEditor : public QWidget {
    Q_OBJECT

public:
    /// Takes the rules after the user has changed one, or refuses them.
    using Store = std::function<Status(const HouseRules& rules)>;

    HouseRulesEditor(System system, Store store, QWidget* parent = nullptr);

    const HouseRules& rules() const { return m_rules; }
    /// Differences are marked against `baseline`, such as the campaign's rules for a battle's.
    void setRules(const HouseRules& rules, const HouseRules& baseline = {});

signals:
    /// The rules as they stand, or as they would with what is being typed.
    void tried(const warledger::HouseRules& rules);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Row {
        std::size_t rule = 0; ///< its position in houseRuleList()
        std::function<void(const QJsonValue& value, const QJsonValue& usual)> show;
        PlainLabel* changed = nullptr;
    };
    struct Section {
        QString name;
        QPushButton* button = nullptr;
        QWidget* page = nullptr; ///< made when it is first shown
    };

    void showSection(std::size_t position);
    QWidget* makePage(const QString& section);
    /// Makes the control of any rule but a table, and gives the row its `show`.
    QWidget* makeControl(const RuleField& rule, Row& row, ErrorLine* error);
    Status change(const QString& key, const QJsonValue& value);
    Status store(const HouseRules& rules);
    void tryOut(const QString& key, const Result<QJsonValue>& value);
    void showRules();

    System m_system;
    Store m_store;
    HouseRules m_rules;
    HouseRules m_baseline;
    std::vector<Row> m_rows;
    std::vector<Section> m_sections;
    QVBoxLayout* m_pages;
    QPushButton* m_published;
};

} // namespace warledger
