#pragma once

#include "ui/fight/BattleStage.h"

#include <QWidget>

#include <optional>

class QMenu;
class QPushButton;

namespace warledger {

class StepBar;

/// The row over a battle: its steps, the way back and forward through its log, the switches for what is shown, Overrule
/// and Report.
class ToolRow : public QWidget {
    Q_OBJECT
public:
    struct Shown {
        bool rule = false;
        bool log = false;
        bool timeline = false;
    };

    /// The keys work from anywhere in `screen`.
    explicit ToolRow(QWidget& screen);

    StepBar& steps() const { return *m_steps; }
    QPushButton* reportButton() const { return m_report; }
    Shown shown() const;
    void setShown(const Shown& shown);
    void setStage(BattleStage stage);
    /// The steps on either side of the log's cursor, where there are any.
    void showSteps(const std::optional<QString>& behind, const std::optional<QString>& ahead);

signals:
    void backWanted();
    void forwardWanted();
    /// `part` is "log" or "timeline".
    void partSwitched(const QString& part, bool shown);
    void trackerWanted();
    void playersWanted();
    /// The menu is about to open, and is to be filled.
    void overruleWanted(QMenu& menu);
    void modifierWanted();
    void reportWanted();
    void taleWanted();

private:
    StepBar* m_steps;
    QPushButton* m_back;
    QPushButton* m_forward;
    QPushButton* m_tracker;
    QPushButton* m_showRule;
    QPushButton* m_showLog;
    QPushButton* m_showTimeline;
    QPushButton* m_overrule;
    QPushButton* m_tale = nullptr;
    QPushButton* m_report;
};

} // namespace warledger
