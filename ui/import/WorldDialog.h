#pragma once

#include "core/exchange/world/World.h"
#include "ui/workspace/Background.h"
#include "ui/workspace/Workspace.h"

#include <QDialog>

class QListWidget;
class QSpinBox;

namespace warledger {

class MessageList;
class WorldPicture;

/// Shows what a world's files would add to the campaign, lets the GM keep less, and adds it as one step of undo.
class WorldDialog : public QDialog {
    Q_OBJECT
public:
    explicit WorldDialog(Workspace& workspace);
    /// Each of these files is a world, a calendar or the map's picture. They replace those that were read before.
    void readFiles(const QStringList& paths);
    void accept() override;

private:
    struct Reading {
        std::vector<World> worlds;
        WorldChoice choice;
        QString picture;
        Status status;
    };

    void showReading(const Reading& reading);
    void choosePicture();
    void listStates();
    void showPreview();

    Workspace& m_workspace;
    Background<Reading> m_background;
    std::vector<World> m_worlds;
    WorldChoice m_choice;
    PlainLabel* m_source;
    QWidget* m_mapPart;
    QListWidget* m_states;
    QSpinBox* m_leastPopulation;
    WorldPicture* m_picture;
    ElidingLabel* m_pictureName;
    PlainLabel* m_totals;
    MessageList* m_messages;
    ErrorLine* m_error;
    QPushButton* m_accept = nullptr;
};

/// Opens the preview. Without any paths it asks for them first.
void bringInWorld(Workspace& workspace, QStringList paths = {});
/// Whether the file is one for bringInWorld(), judging by how it begins.
bool isWorldFile(const QString& path);

} // namespace warledger
