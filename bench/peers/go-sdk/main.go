// A function on kpt's official Go SDK that sets one annotation: the least that a function can do.
package main

import (
	"os"

	"github.com/kptdev/krm-functions-sdk/go/fn"
)

func annotate(list *fn.ResourceList) (bool, error) {
	for _, item := range list.Items {
		if err := item.SetAnnotation("example.com/seen", "true"); err != nil {
			return false, err
		}
	}
	return true, nil
}

func main() {
	if err := fn.AsMain(fn.ResourceListProcessorFunc(annotate)); err != nil {
		os.Exit(1)
	}
}
