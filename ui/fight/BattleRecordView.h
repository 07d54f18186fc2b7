#pragma once

#include "core/view/BattleView.h"
#include "ui/fight/BattleSession.h"

#include <QWidget>

class QTextEdit;

namespace warledger {

/// The column beside the panel: the live log, the step's rule, and the modifiers in force.
class BattleRecordView : public QWidget {
    Q_OBJECT
public:
    explicit BattleRecordView(BattleSession& session, QWidget* parent = nullptr);

    /// Only the lines that differ are written again.
    void showLog(const BattleView& view);
    void showModifiers();
    void showRule(bool shown);
    void setLogVisible(bool shown);

protected:
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Line {
        QString text;
        QString sum;
        QString mark; ///< "GM" or "Secret"
        QColor colour;
        bool heading = false;
        bool notable = false;
        std::optional<std::size_t> die; ///< the position of its entry, if that is a roll
        bool operator==(const Line&) const = default;
    };
    void write(std::vector<Line> lines);
    /// The die whose line is at that point of the log, while it can be mended.
    std::optional<std::size_t> dieAt(QPoint point) const;

    BattleSession& m_session;
    QTextEdit* m_rule;
    QTextEdit* m_log;
    QWidget* m_modifiers;
    std::vector<Line> m_lines;
    QStringList m_modifierTexts;
    std::optional<QString> m_ruleStep;
};

} // namespace warledger
