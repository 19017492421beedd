package postgres

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/ulikunitz/xz"

	"github.com/outfitguru/outfitguru/internal/dev/host"
)

// The build to download. After pinnedMajor changes, existing data directories need the old version installed.
const (
	pinnedMajor   = "17"
	pinnedVersion = pinnedMajor + ".11.0"
)

const (
	mavenCentral    = "https://repo.maven.apache.org/maven2"
	maxJarBytes     = 128 << 20
	downloadTimeout = 20 * time.Minute
)

var pinnedArtifacts = map[string]artifact{
	"linux/amd64":  newZonkyArtifact("linux-amd64", "0dd7b72b6f335b8ecfb355fa24c5781e8a93edd09880bb77eb52ebbf29b3e96d"),
	"linux/arm64":  newZonkyArtifact("linux-arm64v8", "8b042e0ea418b1927d95399207950da0734d27fe01e29503ade3bdc464ad4c2b"),
	"darwin/amd64": newZonkyArtifact("darwin-amd64", "d464ff178e9860ba204662ac23fa547504b7fd392392ff2fb92e3fd73b5bdb64"),
	"darwin/arm64": newZonkyArtifact("darwin-arm64v8", "a1c2786acb0c398f9b2d76806fc52f5dc8b222cbc8e9383a9b9702084daaf3a5"),
}

// artifact is a jar that holds a Postgres installation as one .txz file.
type artifact struct {
	name, url, sha256 string
}

func newZonkyArtifact(platform, sha256 string) artifact {
	id := "embedded-postgres-binaries-" + platform
	return artifact{
		name:   "postgres-" + pinnedVersion + "-" + platform,
		url:    fmt.Sprintf("%s/io/zonky/test/postgres/%[2]s/%[3]s/%[2]s-%[3]s.jar", mavenCentral, id, pinnedVersion),
		sha256: sha256,
	}
}

// downloadServer returns the path of the pinned postgres program, which it downloads the first time.
func downloadServer(ctx context.Context, progress io.Writer) (string, error) {
	platform := runtime.GOOS + "/" + runtime.GOARCH
	jar, ok := pinnedArtifacts[platform]
	if !ok {
		return "", fmt.Errorf("there is no build to download for %s", platform)
	}
	cache, err := host.CacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, jar.name)
	return filepath.Join(dir, "bin", "postgres"), jar.install(ctx, dir, progress)
}

func (a artifact) install(ctx context.Context, dir string, progress io.Writer) error {
	return host.InstallOnce(ctx, dir, func(staging string) error {
		fmt.Fprintf(progress, "Downloading Postgres %s to %s (first run only)\n", pinnedVersion, dir)
		jar, err := a.downloadJar(ctx)
		if err != nil {
			return fmt.Errorf("download %s: %w", a.url, err)
		}
		if err := unpackJar(ctx, jar, staging); err != nil {
			return fmt.Errorf("unpack %s: %w", a.name, err)
		}
		return nil
	})
}

func (a artifact) downloadJar(ctx context.Context) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.url, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, errors.New(response.Status)
	}
	jar, err := io.ReadAll(io.LimitReader(response.Body, maxJarBytes))
	if err != nil {
		return nil, err
	}
	if sum := fmt.Sprintf("%x", sha256.Sum256(jar)); sum != a.sha256 {
		return nil, fmt.Errorf("SHA-256 mismatch: got %s, expected %s", sum, a.sha256)
	}
	return jar, nil
}

func unpackJar(ctx context.Context, jar []byte, dir string) error {
	contents, err := zip.NewReader(bytes.NewReader(jar), int64(len(jar)))
	if err != nil {
		return err
	}
	names, _ := fs.Glob(contents, "*.txz") // It fails only on a malformed pattern.
	if len(names) != 1 {
		return fmt.Errorf("found %d .txz files, expected 1", len(names))
	}
	compressed, err := contents.Open(names[0])
	if err != nil {
		return err
	}
	defer compressed.Close()
	decompressed, err := xz.NewReader(bufio.NewReader(compressed))
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()

	if err := extractArchive(ctx, tar.NewReader(decompressed), root); err != nil {
		return err
	}
	return makeWorldReadable(root)
}

func extractArchive(ctx context.Context, archive *tar.Reader, root *os.Root) error {
	for ctx.Err() == nil {
		entry, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := extractEntry(root, entry, archive); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

func extractEntry(root *os.Root, entry *tar.Header, content io.Reader) error {
	name := filepath.Clean(entry.Name)
	if err := root.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	switch entry.Typeflag {
	case tar.TypeDir:
		return root.MkdirAll(name, 0o755)
	case tar.TypeSymlink:
		return root.Symlink(entry.Linkname, name)
	case tar.TypeReg:
		file, err := root.Create(name)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, content)
		return errors.Join(err, file.Close())
	default:
		return fmt.Errorf("%s is not a file, directory or symbolic link", name)
	}
}

// makeWorldReadable lets the account that root runs Postgres as use the installation, regardless of root's umask.
func makeWorldReadable(root *os.Root) error {
	return fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type() == fs.ModeSymlink {
			return err
		}
		return root.Chmod(name, 0o755)
	})
}
