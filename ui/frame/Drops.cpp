#include "ui/frame/Drops.h"

#include "ui/battlelist/BattleCommands.h"
#include "ui/import/Exchange.h"
#include "ui/import/ImportDialog.h"
#include "ui/import/WorldDialog.h"

#include <QDropEvent>
#include <QFile>
#include <QMimeData>

namespace warledger {
namespace {

bool isBattleFile(const QString& path) {
    constexpr qint64 opening = 4096;
    QFile file(path);
    return path.endsWith(".json") && file.open(QIODevice::ReadOnly) &&
           file.read(opening).contains("\"warledger-battle\"");
}

void takeDrop(Workspace& workspace, const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls())
        paths << url.toLocalFile();
    if (isBattleFile(paths.value(0)))
        importBattle(workspace, paths.first());
    else if (std::ranges::any_of(paths, isWorldFile))
        bringInWorld(workspace, paths);
    else
        importRoster(workspace, {}, &data);
}

/// Takes whatever is dropped on the window and not wanted by the widget under it.
class DropTarget : public QObject {
public:
    explicit DropTarget(Workspace& workspace) : QObject(&workspace), m_workspace(workspace) {
        workspace.window()->setAcceptDrops(true);
        workspace.window()->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop)
            return false;
        auto* drop = static_cast<QDropEvent*>(event);
        const QMimeData* data = drop->mimeData();
        if (drop->source() || !ImportDialog::canRead(data) || data->urls().value(0).path().endsWith(".warledger"))
            return false;
        drop->setDropAction(Qt::CopyAction);
        drop->accept();
        if (event->type() == QEvent::Drop) {
            // The program that it was dragged from waits until this event is over.
            auto copy = std::make_shared<QMimeData>();
            copy->setText(data->text());
            if (data->hasUrls())
                copy->setUrls(data->urls());
            QMetaObject::invokeMethod(this, [this, copy] { takeDrop(m_workspace, *copy); }, Qt::QueuedConnection);
        }
        return true;
    }

private:
    Workspace& m_workspace;
};

} // namespace

void acceptDrops(Workspace& workspace) {
    if (workspace.window())
        new DropTarget(workspace);
}

} // namespace warledger
