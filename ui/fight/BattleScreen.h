#pragma once

#include "core/view/CampaignView.h"
#include "ui/fight/BattlePanel.h"
#include "ui/fight/BattleStage.h"
#include "ui/workspace/Workspace.h"

class QScrollArea;
class QSplitter;

namespace warledger {

class BattleHeader;
class BattleRecordView;
class KeyRow;
class OddsStrip;
class TimelineWidget;
class ToolRow;
class TrackerPane;

/// A battle that has begun, under any system: the fighting, recovery, the aftermath, and then its record.
/// It has no margins of its own. Once visible it is the battle on screen, until
/// another is shown, or until it is both decided and out of sight.
class BattleScreen : public QWidget {
    Q_OBJECT
public:
    /// `battle` is Document::battle(id). Delete the screen when the battle loses its log.
    BattleScreen(Workspace& workspace, BattleId id, const Battle& battle, QWidget* parent = nullptr);

    BattleId battleId() const { return m_session->id(); }
    BattleSession& session() const { return *m_session; }
    /// Puts the keyboard on the next thing to enter.
    void focusNext();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    using Stage = BattleStage;

    const Battle& battle() const { return m_session->battle(); }
    Stage stageNow() const;
    void connectTools();
    QString layoutKey(const QString& part) const;
    void applyAftermath();

    void followCampaign();
    void refresh();
    void enterStage(Stage stage);
    void refreshKeys();
    void refreshStory();
    void arrange();
    void arrangeColumn();
    /// On a large window, the fighting is shown in larger text.
    double zoomNow() const;
    /// Opens the tracker and takes the keyboard there, or brings the keyboard back.
    void switchToTracker();
    void leaveTracker();

    Workspace& m_workspace;
    BattleSession* m_session;
    BattleViewer m_viewer; ///< kept, so that a die's cost does not grow with the campaign
    bool m_stale = false;  ///< the campaign changed while the screen was hidden
    BattlePanel* m_panel = nullptr;
    std::optional<Stage> m_stage;
    QWidget* m_stageHost = nullptr;
    QWidget* m_stageView = nullptr; ///< stands in for the panel once the fighting is over
    QScrollArea* m_scroll = nullptr;
    BattleHeader* m_header = nullptr;
    OddsStrip* m_odds = nullptr;
    QWidget* m_column = nullptr; ///< beside the panel: the tracker and the record
    TrackerPane* m_tracker = nullptr;
    std::optional<bool> m_wantsTracker; ///< until the GM says, it is shown while anybody is in the fight
    BattleRecordView* m_record = nullptr;
    TimelineWidget* m_timeline = nullptr;
    QSplitter* m_split = nullptr;
    ToolRow* m_tools = nullptr;
    KeyRow* m_keys = nullptr;
    ErrorLine* m_error = nullptr;
    BattleView m_view;
    Battle m_told; ///< as m_view tells it
};

} // namespace warledger
