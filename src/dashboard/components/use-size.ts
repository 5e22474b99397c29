import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Size {
  readonly width: number;
  readonly height: number;
}

const USUAL_REM_PX = 14;

/** In pixels of a page with the usual font size, so that a drawing's text grows with the page's and never shrinks. */
export function useSize(): [RefObject<HTMLDivElement | null>, Size | undefined] {
  const element = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { width, height } = entry!.contentRect;
      const zoom = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / USUAL_REM_PX;
      setSize({ width: width / zoom, height: height / zoom });
    });
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);
  return [element, size];
}
