// Command go tells how Go reads each line of its input, a JSON string, as a URL and as a path.
package main

import (
	"encoding/json"
	"errors"
	"io"
	"log"
	"net/url"
	"os"
	"path"
)

type reading struct {
	IsURL  bool   `json:"isUrl"`
	Scheme string `json:"scheme"`
	Host   string `json:"host"`
	Port   string `json:"port"`
	Path   string `json:"path"`
	Clean  string `json:"clean"`
}

func read(text string) reading {
	found := reading{Clean: path.Clean(text)}
	if parsed, err := url.Parse(text); err == nil {
		found.IsURL = true
		found.Scheme, found.Host, found.Port, found.Path = parsed.Scheme, parsed.Hostname(), parsed.Port(), parsed.Path
	}
	return found
}

func main() {
	input, output := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var text string
		if err := input.Decode(&text); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		if err := output.Encode(read(text)); err != nil {
			log.Fatal(err)
		}
	}
}
