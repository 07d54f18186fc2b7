#pragma once

#include "core/ruleset/Yaml.h"

#include <QPlainTextEdit>

namespace warledger::custom {

/// A rule set's text, with numbered lines and its mistakes underlined. Tab and Enter indent with spaces.
class RuleSetText : public QPlainTextEdit {
public:
    explicit RuleSetText(QWidget* parent = nullptr);

    void showMistakes(const std::vector<ruleset::Mistake>& mistakes);
    void goToLine(int line);
    /// Replaces what differs, as one step of undo.
    void change(const QString& text);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void paintNumbers();

    QWidget* m_numbers;
    std::vector<ruleset::Mistake> m_mistakes;
};

} // namespace warledger::custom
