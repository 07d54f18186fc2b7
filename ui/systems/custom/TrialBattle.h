#pragma once

#include "ui/odds/LiveForecast.h"

#include <QWidget>

class QPlainTextEdit;

namespace warledger {
class OddsBar;
class PlainLabel;
} // namespace warledger

namespace warledger::custom {

/// A planned battle under a rule set that is being edited: its odds beside those that it had, and one playing of it.
class TrialBattle : public QWidget {
public:
    /// A set-up that lacks troops is given some.
    explicit TrialBattle(BattleSetup setup, QWidget* parent = nullptr);
    void tryRules(const QString& text);

private:
    void showOdds();
    void play();

    BattleSetup m_setup;
    LiveForecast m_before;
    LiveForecast m_now;
    Background<QString> m_playing;
    OddsBar* m_bar;
    PlainLabel* m_figures;
    QPlainTextEdit* m_log;
};

} // namespace warledger::custom
