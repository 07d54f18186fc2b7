#include "tests/ui/support/Desk.h"

#include "core/storage/CampaignFile.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QTextEdit>
#include <QTimer>

namespace warledger::test {
namespace {

void require(bool condition, const QString& complaint) {
    if (!condition)
        throw std::runtime_error(complaint.toStdString());
}

void activate(QWidget* widget) {
    // More than once, as a progress dialog may take the keyboard meanwhile, and nothing gives it back.
    for (int attempt = 0; attempt < 20 && QApplication::activeWindow() != widget->window(); ++attempt) {
        widget->activateWindow();
        if (QTest::qWaitFor([widget] { return QApplication::activeWindow() == widget->window(); }, 500))
            return;
    }
    require(QApplication::activeWindow() == widget->window(), "the window did not become active");
}

QWidget* keyboardTarget() {
    // Without a window manager, nothing gives the keyboard back after a popup has closed.
    static QPointer<QWidget> lastWindow;
    if (QApplication::activeWindow() == nullptr && lastWindow && lastWindow->isVisible())
        activate(lastWindow);
    if (QApplication::activePopupWidget() == nullptr)
        lastWindow = QApplication::activeWindow();
    QWidget* target = QApplication::focusWidget();
    if (target == nullptr)
        target = QApplication::activeWindow();
    require(target != nullptr, "no window has the keyboard");
    return target;
}

QStringList cellsOf(const QAbstractItemView* view) {
    QStringList cells;
    const QAbstractItemModel* model = view->model();
    for (int row = 0; model != nullptr && row < model->rowCount(); ++row)
        for (QModelIndex cell = model->index(row, 0); cell.isValid(); cell = model->index(row, cell.column() + 1))
            cells << cell.data().toString();
    return cells;
}

} // namespace

void settle() {
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    QCoreApplication::processEvents();
}

void press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(keyboardTarget(), key, modifiers);
    settle();
}

void type(const QString& text) {
    for (const QChar character : text) {
        if (character == '\n' || character == '\t') {
            press(character == '\n' ? Qt::Key_Return : Qt::Key_Tab);
            continue;
        }
        const auto key = character.unicode() < 0x80 ? Qt::Key(character.toUpper().unicode()) : Qt::Key_unknown;
        QTest::sendKeyEvent(QTest::Click, keyboardTarget(), key, QString(character), Qt::NoModifier);
    }
    settle();
}

void typeInto(QWidget* field, const QString& text) {
    activate(field);
    field->setFocus();
    press(Qt::Key_A, Qt::ControlModifier);
    if (text.isEmpty() || text.startsWith('\n') || text.startsWith('\t'))
        press(Qt::Key_Delete);
    type(text);
}

void typeInto(QAbstractItemView* view, int row, int column, const QString& text) {
    activate(view);
    view->setFocus();
    view->setCurrentIndex(view->model()->index(row, column));
    type(text + '\n');
}

void click(const QObject* root, const QString& buttonName) {
    auto* button = find<QAbstractButton>(root, buttonName);
    require(button->isEnabled(), buttonName + " is disabled");
    button->click();
    settle();
}

void drag(QWidget* widget, QPoint from, QPoint to) {
    QTest::mousePress(widget, Qt::LeftButton, {}, from);
    QMouseEvent move(QEvent::MouseMove, to, widget->mapToGlobal(to), Qt::NoButton, Qt::LeftButton, {});
    QCoreApplication::sendEvent(widget, &move);
    QTest::mouseRelease(widget, Qt::LeftButton, {}, to);
    settle();
}

void drop(QWidget* widget, QPoint at, const QMimeData& data) {
    // Qt 6.4 takes only a QPoint here, and later versions deprecate it.
    using Point = std::conditional_t<std::is_constructible_v<QDragEnterEvent, QPointF, Qt::DropActions,
                                                             const QMimeData*, Qt::MouseButtons, Qt::KeyboardModifiers>,
                                     QPointF, QPoint>;
    QDragEnterEvent entering(Point(at), Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent dropping(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(widget, &entering);
    QCoreApplication::sendEvent(widget, &dropping);
}

void inDialog(const std::function<void()>& open, const std::function<void(QDialog*)>& answer) {
    const QPointer<QWidget> before = QApplication::activeWindow();
    const QWidget* outer = QApplication::activeModalWidget();
    bool answered = false;
    std::exception_ptr failure;
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [&] {
        const QPointer<QDialog> dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (!dialog || dialog == outer || dialog->inherits("QProgressDialog"))
            return;
        watch.stop();
        // An exception must not cross the dialog's event loop.
        try {
            activate(dialog);
            answer(dialog);
        } catch (...) {
            failure = std::current_exception();
        }
        if (dialog && dialog->isVisible())
            dialog->reject();
        answered = true;
    });
    watch.start(0);
    open();
    require(QTest::qWaitFor([&] { return answered; }), "no dialog appeared");
    if (failure)
        std::rethrow_exception(failure);
    if (before && before->isVisible())
        activate(before);
    settle();
}

void applyAftermathOn(const QWidget& window) {
    for (QPushButton* undecided : window.findChildren<QPushButton*>("missionAnswer.open")) {
        if (undecided->isVisible())
            click(&window, "missionAnswer.open");
    }
    for (QComboBox* fate : window.findChildren<QComboBox*>(QRegularExpression("^heroFate"))) {
        if (fate->isVisible() && fate->currentIndex() < 0)
            fate->setCurrentIndex(static_cast<int>(HeroFate::Lives));
    }
    click(&window, "next");
}

QString visibleText(const QWidget* root) {
    QStringList lines;
    QList<const QWidget*> widgets = root->findChildren<const QWidget*>();
    widgets.prepend(root);
    for (const QWidget* widget : std::as_const(widgets)) {
        if (!widget->isVisible())
            continue;
        if (const auto* label = qobject_cast<const QLabel*>(widget))
            lines << label->text();
        else if (const auto* button = qobject_cast<const QAbstractButton*>(widget))
            lines << button->text();
        else if (const auto* field = qobject_cast<const QLineEdit*>(widget))
            lines << field->text();
        else if (const auto* choice = qobject_cast<const QComboBox*>(widget))
            lines << choice->currentText();
        else if (const auto* notes = qobject_cast<const QPlainTextEdit*>(widget))
            lines << notes->toPlainText();
        else if (const auto* page = qobject_cast<const QTextEdit*>(widget))
            lines << page->toPlainText();
        else if (const auto* view = qobject_cast<const QAbstractItemView*>(widget);
                 view && !view->inherits("QHeaderView"))
            lines << cellsOf(view);
    }
    lines.removeAll(QString());
    return lines.join('\n');
}

Desk::Desk(const Campaign& campaign) {
    showWindow();
    m_window->adopt(must(toResult(CampaignFile::create(campaignPath(), campaign))));
    settle();
}

void Desk::showWindow() {
    m_window = std::make_unique<MainWindow>();
    m_window->setWindowState(Qt::WindowNoState);
    m_window->resize(1366, 768);
    m_window->show();
    activate(m_window.get());
}

void Desk::restart() {
    m_window->close();
    m_window.reset();
    showWindow();
    require(m_window->openCampaign(campaignPath()), "the campaign did not reopen");
    settle();
}

void Desk::trigger(const QString& actionName) const {
    settle();
    auto* action = find<QAction>(actionName);
    require(action->isEnabled(), actionName + " is disabled");
    action->trigger();
    settle();
}

} // namespace warledger::test
