"""Works the site as a person would."""

from tests.browser.driver import Lab

READY = "html[data-python=ready]"


class SiteTab(Lab):
    def __init__(self, page):
        super().__init__(page)
        self.working, self.notices = page.locator(".pla-working"), page.locator(".pla-notices")
        self.workers = []
        page.on("worker", lambda worker: self.workers.append(worker))

    def wait_for_python(self):
        self.page.locator(READY).wait_for(state="attached", timeout=90_000)
        return self

    def wait_until_kept(self):
        """The page itself is the last file that the service worker takes."""
        for _ in range(400):
            if self.page.evaluate("caches.match(location.href).then(Boolean)"):
                return
            self.page.wait_for_timeout(50)
        raise TimeoutError("the site was not kept")

    def field(self, name):
        return self.page.locator(f"[data-field={name}] :is(input, select)")

    def type_in(self, name, value):
        self.field(name).fill(str(value))
        self.field(name).press("Enter")

    def export(self, name):
        self.press("Save and share")
        content = self.download(lambda: self.press(name))
        self.page.keyboard.press("Escape")
        return content

    def open_file(self, path):
        self.press("Save and share")
        with self.page.expect_file_chooser() as chooser:
            self.press("Open a saved set-up")
        chooser.value.set_files(path)
