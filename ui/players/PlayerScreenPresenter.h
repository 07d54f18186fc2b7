#pragma once

#include "ui/players/Scenes.h"

#include <QObject>
#include <QTimer>

#include <memory>

namespace warledger {

class LiveForecast;
class PlayerScreen;
class Workspace;

/// Decides what is on the player screen. It is the only part that sees the campaign, and passes on nothing but
/// players' views of it. It does no work while the screen is closed.
class PlayerScreenPresenter : public QObject {
    Q_OBJECT
public:
    enum class Programme : quint8 {
        Follow,   ///< the battle that the GM has open, or else the map, or else the chart
        Timeline, ///< the same, but a battle as its timeline
        Map,
        Chart,
        Recap,
        Curtain,
    };

    explicit PlayerScreenPresenter(Workspace& workspace);
    ~PlayerScreenPresenter() override;

    void open();
    void close();
    /// Null until it is first opened.
    PlayerScreen* screen() const { return m_screen.get(); }
    bool isOpen() const;

    Programme programme() const { return m_programme; }
    void setProgramme(Programme programme);
    /// Whose edition the screen shows. It is never the GM's.
    Edition reader() const;
    void setReader(Edition edition);
    /// What is on, in a few words for the GM.
    const QString& status() const { return m_status; }

    /// Those with dice that the players know of, latest first.
    std::vector<BattleId> recapChoices() const;
    void startRecap(BattleId battle);
    BattleId recapBattle() const { return m_recapId; }
    int recapStep() const { return m_step; }
    int recapSteps() const { return static_cast<int>(m_stops.size()); }
    void setRecapStep(int step);
    bool isPlaying() const { return m_player.isActive(); }
    void setPlaying(bool playing);

signals:
    void changed();

private:
    void refresh();
    bool loadRecap();
    bool showBattle(BattleId id, const Battle& battle, std::size_t newsFrom, std::optional<double> recap);
    bool showTimeline(BattleId id, const Battle& battle);
    bool showRecap();
    void showWar();
    const PlayersViewer& viewer();

    Workspace& m_workspace;
    std::unique_ptr<PlayerScreen> m_screen;
    LiveForecast* m_forecast;
    QTimer m_soon; ///< gathers changes, and lets the GM's own window go first
    QTimer m_player;
    Programme m_programme = Programme::Follow;
    Edition m_reader = Audience::Players;
    QString m_status;
    std::optional<PlayersViewer> m_viewer;
    QByteArray m_mapBytes;
    QImage m_map;
    BattleId m_recapId;
    std::optional<Battle> m_recap;
    std::vector<std::size_t> m_stops; ///< numbers of entries after which there is something new to see
    int m_step = 0;
};

} // namespace warledger
