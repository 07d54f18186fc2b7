#include "ui/widgets/Dialogs.h"

#include "core/base/Cut.h"
#include "core/base/Files.h"
#include "core/base/Text.h"
#include "ui/preferences/Preferences.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"
#include "ui/widgets/Panels.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QEvent>
#include <QFileDialog>
#include <QMimeDatabase>
#include <QRegularExpression>
#include <QScreen>
#include <QScrollArea>
#include <QTabBar>
#include <QTabWidget>
#include <QVBoxLayout>

namespace warledger {
namespace {

QSize roomOn(const QDialog& dialog) {
    return dialog.screen()->availableSize() * 0.9;
}

/// Keeps a dialog on its screen: it is moved back when it grows past an edge, and scrolls if it is too tall.
class ScreenKeeper : public QObject {
public:
    explicit ScreenKeeper(QDialog* dialog) : QObject(dialog), m_dialog(dialog) { dialog->installEventFilter(this); }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Show || (event->type() == QEvent::Resize && m_dialog->isVisible()))
            QMetaObject::invokeMethod(this, [this] { fit(); }, Qt::QueuedConnection);
        return false;
    }

private:
    void fit() {
        const QRect screen = m_dialog->screen()->availableGeometry();
        const QSize room = roomOn(*m_dialog);
        const int least = QLayout::closestAcceptableSize(m_dialog, {m_dialog->width(), 0}).height();
        if (least > room.height() && !std::exchange(m_scrolls, true))
            scrollContents();
        else if (least > m_dialog->height() && !m_scrolls)
            m_dialog->resize(m_dialog->width(), least);
        if (m_dialog->height() > room.height() && !std::exchange(m_isShortened, true))
            m_dialog->resize(m_dialog->width(), room.height());
        const QRect frame = m_dialog->frameGeometry();
        if (frame.bottom() > screen.bottom() && frame.top() > screen.top())
            m_dialog->move(frame.left(), std::max(screen.top(), screen.bottom() - frame.height()));
    }

    /// All but the buttons.
    void scrollContents() {
        QWidget* focus = m_dialog->focusWidget();
        auto* buttons = m_dialog->findChild<QDialogButtonBox*>(QString(), Qt::FindDirectChildrenOnly);
        QLayout* inner = m_dialog->layout();
        const QMargins margins = inner->contentsMargins();
        if (buttons != nullptr)
            inner->removeWidget(buttons);
        inner->setContentsMargins(0, 0, theme::em(0.4), 0);
        auto* contents = new QWidget;
        contents->setLayout(inner);
        auto* outer = new QVBoxLayout(m_dialog);
        outer->setContentsMargins(margins);
        outer->addWidget(makeScrolling(contents));
        if (buttons != nullptr)
            outer->addWidget(buttons);
        inner->setSizeConstraint(QLayout::SetDefaultConstraint);
        m_dialog->setMinimumSize(0, 0);
        m_dialog->setMaximumSize(QWIDGETSIZE_MAX, QWIDGETSIZE_MAX);
        const int width = std::max(m_dialog->width(), contents->minimumSizeHint().grownBy(margins).width());
        m_dialog->resize(QSize(width + theme::em(1.6), m_dialog->height()).boundedTo(roomOn(*m_dialog)));
        if (focus != nullptr)
            focus->setFocus();
    }

    QDialog* m_dialog;
    bool m_scrolls = false;
    bool m_isShortened = false; ///< only once, as the GM may want it taller
};

} // namespace

QVBoxLayout* makeDialogLayout(QDialog* dialog, const QString& title) {
    dialog->setWindowTitle(title);
    new ScreenKeeper(dialog);
    auto* heading = new PlainLabel(title, TextRole::Heading);
    heading->setWordWrap(true);
    auto* column = new QVBoxLayout(dialog);
    column->setContentsMargins(theme::em(1.4), theme::em(1.2), theme::em(1.4), theme::em(1));
    column->setSpacing(theme::em(0.8));
    column->addStrut(theme::em(30));
    column->addWidget(heading);
    return column;
}

QPushButton* addDialogButtons(QDialog* dialog, const QString& verb, bool mayCancel) {
    auto* buttons = new QDialogButtonBox;
    QPushButton* accept = makePrimaryButton(verb, "accept");
    buttons->addButton(accept, QDialogButtonBox::AcceptRole);
    if (mayCancel)
        buttons->addButton(QDialogButtonBox::Cancel);
    dialog->layout()->addWidget(buttons);
    accept->setDefault(true);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    return accept;
}

void resizeDialog(QDialog* dialog, double width, double height) {
    dialog->resize(QSize(theme::em(width), theme::em(height)).boundedTo(roomOn(*dialog)));
}

QTabWidget* makeTabs(const QString& objectName, const QString& accessibleName) {
    QTabWidget* tabs = named(new QTabWidget, objectName, accessibleName);
    tabs->setDocumentMode(true);
    tabs->tabBar()->setAccessibleName(accessibleName);
    return tabs;
}

QString chooseFileToSave(QWidget* parent, const QString& caption, const QString& title, const QString& kind,
                         const QString& suffix) {
    QFileDialog dialog(parent, caption, Preferences::instance().folder(), fill("%1 (*.%2)", kind, suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(fileNameFor(title, suffix));
    if (dialog.exec() != QDialog::Accepted)
        return {};
    QString path = dialog.selectedFiles().value(0);
    // The dialog takes whatever follows a full stop for a suffix, as in "St. Olaf".
    const auto typeOf = [](const QString& name) {
        return QMimeDatabase().mimeTypeForFile(name, QMimeDatabase::MatchExtension);
    };
    if (typeOf(path) != typeOf("file." + suffix)) {
        path += '.' + suffix;
        if (QFileInfo::exists(path) && !confirm(parent, fill(Text::tr("Replace %1?"), QFileInfo(path).fileName()),
                                                Text::tr("There is already a file of that name."), Text::tr("Replace")))
            return {};
    }
    Preferences::instance().rememberFolderOf(path);
    return path;
}

} // namespace warledger
